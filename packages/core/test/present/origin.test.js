import { expect, it } from 'vitest'
import { originOfCall, originOfCommand } from '../../src/present/source/origin.js'

const cases = (table) => Object.entries(table).flatMap(([origin, all]) => all.map((each) => [each, origin]))

it.each(
  cases({
    file: [
      'cat a',
      'cd src && sed -n 1,9p a.ts 2>/dev/null',
      "sh -c 'awk 1 cfg'",
      'sudo /bin/cat a | sort | head -3',
      'docker exec web bash -lc "tail -n 5 /etc/app"',
      'for f in *; do cat "$f"; done',
      'ls | xargs cat',
      'git -C repo show HEAD:a',
      'jq . package.json',
      `python3 -c 'print(open("cfg.json").read())'`,
      'grep a b; cat c',
    ],
    search: ['grep -A4 services c.yaml', 'git grep -n retry', 'cat app.log | rg ERROR | head'],
    undefined: [
      'kubectl get pods -o json',
      'make test 2>&1 | tail -40',
      'curl -s https://example.com/orders.json',
      'npm ls --json > out.json',
      'rg --json retry',
      'echo "cat food"',
      'npm view less',
      '',
    ],
  }),
)('judges the command %j to give %s', (script, origin) => {
  expect(String(originOfCommand(script))).toBe(origin)
})

it.each(
  cases({
    file: [
      ['read_text_file', { path: 'Makefile' }],
      ['get_file_contents', { owner: 'a', path: 'src' }],
      ['str_replace_editor', { command: 'view', path: '/repo/LICENSE' }],
      ['git_show', { revision: 'HEAD:package.json' }],
      ['inspect', { filePath: 'a' }],
      ['execute_command', { command: 'cat', args: ['a'] }],
    ],
    undefined: [
      ['git_log', { path: '/srv/my.repo' }],
      ['git_branch', { repo_path: '/srv/my.repo' }],
      ['api_request', { path: '/v1/orders.json' }],
      ['execute_command', { command: 'kubectl get pods -o json' }],
      ['fetch_url', { url: 'https://example.com/orders.json' }],
      ['list_directory', { path: '.' }],
    ],
  }),
)('judges the call %j to give %s', ([tool, args], origin) => {
  expect(String(originOfCall(tool, args))).toBe(origin)
})
