// What must compile. check-deployments.js compiles it.
import { createSdkMcpServer, query } from '@anthropic-ai/claude-agent-sdk'
import { Anthropic } from '@anthropic-ai/sdk'
import { betaZodTool } from '@anthropic-ai/sdk/helpers/beta/zod'
import { Agent as MastraAgent } from '@mastra/core/agent'
import { createTool } from '@mastra/core/tools'
import { Agent, tool as agentTool } from '@openai/agents'
import { createAgent, tool } from 'langchain'
import { OpenAI } from 'openai'
import { zodFunction } from 'openai/helpers/zod'
import { wrapServer, wrapTools } from 'toonsmith/tools'
import { z } from 'zod'

const [name, description, model, options] = ['list', 'Lists.', 'openai/mock', { maxTokens: 4000 }]
const schema = z.object({ team: z.string() })
const run = async ({ team }: { team: string }): Promise<string> => team

new Agent({ name, tools: wrapTools([agentTool({ name, description, parameters: schema, execute: run })], options) })
createAgent({ model, tools: wrapTools([tool(run, { name, description, schema })], options) })
new OpenAI().chat.completions.runTools({
  model,
  messages: [],
  tools: wrapTools([zodFunction({ name, parameters: schema, function: run })], options),
})
new Anthropic().beta.messages.toolRunner({
  model,
  max_tokens: 9,
  messages: [],
  tools: wrapTools([betaZodTool({ name, description, inputSchema: schema, run })], options),
})
new MastraAgent({
  id: name,
  name,
  instructions: '',
  model: 'openai/mock',
  tools: wrapTools({ list: createTool({ id: name, description, inputSchema: schema, execute: run }) }, options),
})
query({ prompt: '', options: { mcpServers: { people: wrapServer(createSdkMcpServer({ name }), options) } } })
