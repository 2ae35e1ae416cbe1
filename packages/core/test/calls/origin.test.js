import { expect, it } from 'vitest'
import { originOfCall } from '../../src/calls/origin/call.js'
import { originOfCommand } from '../../src/calls/origin/command.js'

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
      "# Let's look\ncat a.json | sed -n 1,400p",
      'cd sub && jq . in',
      'echo "--- cfg"; jq -r .scripts cfg',
      'echo "$(cat cfg)"',
      'printf %s "$(<cfg)"',
      'text=$(cat cfg); echo "$text"',
      'while read -r line; do echo "$line"; done < cfg',
      'ls | timeout 5 xargs cat',
      'ls | xargs -n 1 -P 4 head -5',
      'xargs -I{} sh -c "cat {}"',
      'find . -name "*.conf" -exec cat {} +',
      "cat f | grep -v '^#'",
      'grep -n "" f',
      'unzip -p a.zip cfg',
      'tar -xOf a.tar cfg',
      'sudo -u bob env A=1 cat a',
      'ssh -p 22 web "cat /etc/app"',
      'kubectl exec -n shop web -- cat /etc/app',
      'bash <<EOF\ncat a\nEOF',
      "python3 - <<'EOF'\nprint(open('a.py').read())\nEOF",
      'if [ -f a ]; then (tr a b < a); fi',
      'cat a >&2',
      'echo "unclosed',
      ['sh', '-c', 'cat a'],
    ],
    search: ['grep -A4 services c.yaml', 'git grep -n retry', 'cat app.log | rg ERROR | head'],
    raw: ['npx toonsmith pack a.log | head', 'make | toonsmith'],
    undefined: [
      'kubectl get pods -o json',
      'make test 2>&1 | tail -40',
      'curl -s https://example.com/orders.json',
      'npm ls --json > out.json',
      'rg --json retry',
      'echo "cat food"',
      'npm view less',
      'sh t.sh -k head',
      'sh t.sh # then cat it',
      "cat > x.sh <<'EOF'\ncat a.json\nEOF\nsh x.sh",
      'cat a.json > b.json && make',
      'timeout 60 pytest -k tail',
      'kill $(cat app.pid) && make',
      'for f in $(cat list); do make "$f"; done',
      'git log --grep show',
      'gh api repos/a/b | jq .items',
      'make | sed s/a/b/ | tail -n 5 | sort',
      ['pytest', '-k', 'cat'],
      '',
    ],
  }),
)('judges the command %j to give %s', (script, origin) => {
  expect(String(originOfCommand(script, ''))).toBe(origin)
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
      ['run_command', { CommandLine: 'cat a.conf', Cwd: '/srv' }],
      ['terminal', { input: 'cat a.json\n' }],
      ['run_code', { code: 'print(open("a.json").read())' }],
      ['run_script', { script: 'head a' }],
      ['inspect', { filePath: 'a.ts' }, 'export const a = 1'],
      ['', { path: 'package.json' }],
    ],
    undefined: [
      ['git_log', { path: '/srv/my.repo' }],
      ['git_branch', { repo_path: '/srv/my.repo' }],
      ['api_request', { path: '/v1/orders.json' }],
      ['execute_command', { command: 'kubectl get pods -o json' }],
      ['fetch_url', { url: 'https://example.com/orders.json' }],
      ['git_blame', { filePath: 'package.json' }],
      ['document_symbols', { filePath: 'a.ts' }],
      ['browser_evaluate', { script: '[...document.links].map((link) => link.href)' }],
      ['browser_type', { text: 'cat food' }],
      ['list_directory', { path: '.' }],
    ],
  }),
)('judges the call %j to give %s', ([tool, args, output = '[{"line":1}]'], origin) => {
  expect(String(originOfCall(tool, args, output))).toBe(origin)
})
