// Each framework's own loop, with the same two tools, wrapped by one line. Each takes the mock's address and a prompt.
import { wrapServer, wrapTools } from 'toonsmith/tools'
import { z } from 'zod'
import { z as z3 } from 'zod/v3'

export const OPTIONS = { maxTokens: 500, omit: ['password'] }
const apiKey = 'made-up'

const users = Array.from({ length: 900 }, (_, id) => ({ id, name: `user ${id * 7}`, password: `hunter2-${id}` }))
const FAILURE = { message: 'No user 9999', expected: 'an id from list_users', next: 'list_users' }
const TOOLS = [
  {
    name: 'list_users',
    description: 'Lists users.',
    shape: (zod) => ({ team: zod.string() }),
    run: async () => ({ users }),
  },
  {
    name: 'get_user',
    description: 'Gives one user.',
    shape: (zod) => ({ id: zod.number() }),
    run: () => Promise.reject(Object.assign(new Error(FAILURE.message), FAILURE)),
  },
]
const toolsAs = (make, zod = z) => TOOLS.map((each) => make({ ...each, schema: zod.object(each.shape(zod)) }))
const byName = (tools) => Object.fromEntries(tools.map((tool, at) => [TOOLS[at].name, tool]))
const asMcp = async (run) => {
  const { toolError } = await import('toonsmith/tools')
  return run().then((value) => ({ content: [{ type: 'text', text: JSON.stringify(value) }] }), toolError)
}

async function modelAt(url, provider = '@ai-sdk/openai-compatible') {
  const { createOpenAICompatible } = await import(provider)
  return createOpenAICompatible({ name: 'mock', baseURL: `${url}/v1`, apiKey })('mock')
}

const aiSdk = (name, provider, zod) => async (url, prompt) => {
  const { generateText, stepCountIs, tool } = await import(name)
  const tools = byName(
    toolsAs(({ description, schema, run }) => tool({ description, inputSchema: schema, execute: run }), zod),
  )
  await generateText({
    model: await modelAt(url, provider),
    prompt,
    tools: wrapTools(tools, OPTIONS),
    stopWhen: stepCountIs(9),
  })
}

const langChain =
  (zod, through = (run) => run) =>
  async (url, prompt) => {
    const [{ createAgent, tool }, { ChatOpenAI }] = [await import('langchain'), await import('@langchain/openai')]
    const tools = toolsAs(
      ({ name, description, schema, run }) => tool(through(run), { name, description, schema }),
      zod,
    )
    const model = new ChatOpenAI({ model: 'mock', apiKey, configuration: { baseURL: `${url}/v1` } })
    await createAgent({ model, tools: wrapTools(tools, OPTIONS) }).invoke({
      messages: [{ role: 'user', content: prompt }],
    })
  }

const inCommand =
  (run) =>
  async (args, { toolCall }) => {
    const [{ ToolMessage }, { Command }] = [await import('langchain'), await import('@langchain/langgraph')]
    const message = new ToolMessage({ tool_call_id: toolCall.id, content: JSON.stringify(await run(args)) })
    return new Command({ update: { messages: [message] } })
  }

const openAiAt = async (url) => new (await import('openai')).OpenAI({ baseURL: `${url}/v1`, apiKey })

const runTools = (make) => async (url, content) => {
  const tools = wrapTools(toolsAs(await make()), OPTIONS)
  await (await openAiAt(url)).chat.completions
    .runTools({ model: 'mock', messages: [{ role: 'user', content }], tools })
    .done()
}

const openAiAgents = (more) => async (url, prompt) => {
  const { Agent, OpenAIChatCompletionsModel, run, tool } = await import('@openai/agents')
  const tools = toolsAs(({ name, description, schema, run: execute }) =>
    tool({ name, description, parameters: schema, execute, ...more }),
  )
  const model = new OpenAIChatCompletionsModel(await openAiAt(url), 'mock')
  await run(new Agent({ name: 'agent', model, tools: wrapTools(tools, OPTIONS) }), prompt)
}

export const LOOPS = {
  async "a loop of one's own"(url, content) {
    const tools = wrapTools(
      toolsAs(({ name, description, schema, run }) => ({
        name,
        description,
        inputSchema: z.toJSONSchema(schema),
        execute: run,
      })),
      OPTIONS,
    )
    const [client, messages] = [await openAiAt(url), [{ role: 'user', content }]]
    const listed = tools.map(({ name, description, inputSchema: parameters }) => ({
      type: 'function',
      function: { name, description, parameters },
    }))
    for (;;) {
      const { message } = (await client.chat.completions.create({ model: 'mock', messages, tools: listed })).choices[0]
      if (!message.tool_calls) return
      const [{ id, function: call }] = message.tool_calls
      const result = await tools.find((tool) => tool.name === call.name).execute(call.arguments)
      messages.push(message, { role: 'tool', tool_call_id: id, content: result })
    }
  },
  'AI SDK 5': aiSdk('ai5', 'compatible5'),
  'AI SDK 6': aiSdk('ai'),
  'AI SDK 6, with Zod 3': aiSdk('ai', undefined, z3),
  'AI SDK 7': aiSdk('ai7', 'compatible7'),
  async '@ai-sdk/mcp'(url, prompt) {
    const [{ generateText, stepCountIs }, { createMCPClient }] = [await import('ai'), await import('@ai-sdk/mcp')]
    const { McpServer } = await import('@modelcontextprotocol/sdk/server/mcp.js')
    const { InMemoryTransport } = await import('@modelcontextprotocol/sdk/inMemory.js')
    const [server, [transport, far]] = [
      new McpServer({ name: 'people', version: '1' }),
      InMemoryTransport.createLinkedPair(),
    ]
    toolsAs(({ name, description, schema, run }) =>
      server.registerTool(name, { description, inputSchema: schema }, () => asMcp(run)),
    )
    await server.connect(far)
    const tools = wrapTools(await (await createMCPClient({ transport })).tools(), OPTIONS)
    await generateText({ model: await modelAt(url), prompt, tools, stopWhen: stepCountIs(9) })
  },
  async Mastra(url, prompt) {
    const [{ Agent }, { createTool }] = [await import('@mastra/core/agent'), await import('@mastra/core/tools')]
    const outputSchema = z.object({
      users: z.array(z.object({ id: z.number(), name: z.string(), password: z.string() })),
    })
    const tools = byName(
      toolsAs(({ name, description, schema, run }) =>
        createTool({ id: name, description, inputSchema: schema, outputSchema, execute: run }),
      ),
    )
    const agent = new Agent({
      id: 'a',
      name: 'a',
      instructions: 'Help.',
      model: await modelAt(url),
      tools: wrapTools(tools, OPTIONS),
    })
    await agent.generate(prompt, { maxSteps: 9 })
  },
  LangChain: langChain(z),
  'LangChain, with Zod 3': langChain(z3),
  'LangChain, with a Command': langChain(z, inCommand),
  'OpenAI Agents': openAiAgents({ errorFunction: null }),
  'OpenAI Agents, which hides what a tool throws': openAiAgents({}),
  "OpenAI's runTools": runTools(() => ({ name, description, schema, run }) => ({
    type: 'function',
    function: { name, description, parameters: z.toJSONSchema(schema), parse: JSON.parse, function: run },
  })),
  "OpenAI's runTools, with zodFunction": runTools(async () => {
    const { zodFunction } = await import('openai/helpers/zod')
    return ({ name, description, schema, run }) => zodFunction({ name, description, parameters: schema, function: run })
  }),
  async "Anthropic's toolRunner"(baseURL, content) {
    const [{ Anthropic }, { betaZodTool }] = [
      await import('@anthropic-ai/sdk'),
      await import('@anthropic-ai/sdk/helpers/beta/zod'),
    ]
    const tools = toolsAs(({ name, description, schema, run }) =>
      betaZodTool({ name, description, inputSchema: schema, run: async () => JSON.stringify(await run()) }),
    )
    const request = {
      model: 'mock',
      max_tokens: 99,
      messages: [{ role: 'user', content }],
      tools: wrapTools(tools, OPTIONS),
    }
    await new Anthropic({ baseURL, apiKey }).beta.messages.toolRunner(request)
  },
  async 'Claude Agent SDK'(url, prompt) {
    const { createSdkMcpServer, query, tool } = await import('@anthropic-ai/claude-agent-sdk')
    const tools = TOOLS.map(({ name, description, shape, run }) => tool(name, description, shape(z), () => asMcp(run)))
    const people = wrapServer(createSdkMcpServer({ name: 'people', tools }), OPTIONS)
    const env = { ...process.env, ANTHROPIC_BASE_URL: url, ANTHROPIC_API_KEY: apiKey, ENABLE_TOOL_SEARCH: 'false' }
    const options = { mcpServers: { people }, allowedTools: ['mcp__people'], env, cwd: process.env.HOME }
    await Array.fromAsync(query({ prompt, options }))
  },
}
