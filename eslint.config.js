import { builtinModules } from 'node:module'
import js from '@eslint/js'
import prettier from 'eslint-config-prettier'
import vue from 'eslint-plugin-vue'
import { defineConfig } from 'eslint/config'
import globals from 'globals'
import ts from 'typescript-eslint'

const packages = {
  electron: '^electron(/|$)',
  sqlite: '^better-sqlite3',
  onnx: '^onnxruntime',
  vue: '^(vue|pinia)$',
  node: `^(node:|(${builtinModules.filter((name) => /^\w+$/.test(name)).join('|')})(/|$))`,
  network: '^(node:)?(https?|net|dgram)$',
}
const folders = [
  ...['shared', 'renderer', 'desktop', 'cli', 'operations'],
  ...['project', 'formats', 'jobs', 'models', 'pretrained', 'graph'],
]

/** Lets the files under `path` import `core`, and of the other layers and fenced packages only `allowed`. */
function layer(path, allowed) {
  const own = path.split('/').at(-1)
  const fenced = [
    ...Object.entries(packages),
    ...folders.map((name) => [name, `^\\..*\\./(main/)?${name}/`]),
    ...(path.startsWith('main/') ? [['tasks', '/jobs/tasks']] : [['main', '/main/']]),
  ]
  const patterns = fenced
    .filter(([name]) => name !== own && !allowed.includes(name))
    .map(([name, regex]) => ({ regex, message: `${own} may not import ${name}; see docs/architecture.md.` }))
  const dynamic = patterns.map(({ regex, message }) => ({
    selector: `ImportExpression[source.value=/${regex.replaceAll('/', '\\u002F')}/]`,
    message,
  }))
  const network = own === 'pretrained' ? [] : ['fetch', 'WebSocket', 'XMLHttpRequest']
  return {
    files: [`src/${path}/**`],
    rules: {
      'no-restricted-imports': ['error', { patterns }],
      'no-restricted-syntax': ['error', ...dynamic],
      'no-restricted-globals': ['error', ...network],
    },
  }
}

export default defineConfig(
  { ignores: ['out*/', 'dist/', '.runtime/', 'test-results/'] },
  js.configs.recommended,
  ts.configs.recommended,
  vue.configs['flat/recommended'],
  prettier,
  { languageOptions: { globals: globals.node } },
  {
    files: ['src/renderer/**', 'tests/e2e/**'],
    languageOptions: { globals: globals.browser, parserOptions: { parser: ts.parser } },
    rules: { 'vue/no-v-html': 'error' },
  },
  {
    files: ['{src,scripts,bench,build}/**/*.{ts,vue}'],
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      eqeqeq: 'error',
    },
  },
  layer('core', []),
  layer('shared', ['pretrained']),
  layer('preload', ['shared', 'electron']),
  layer('renderer', ['shared', 'vue', 'pretrained']),
  layer('main/graph', ['shared', 'onnx', 'node']),
  layer('main/pretrained', ['shared', 'node']),
  layer('main/models', ['shared', 'graph', 'pretrained', 'node']),
  layer('main/jobs', ['shared', 'models', 'graph', 'node']),
  layer('main/formats', ['shared', 'node']),
  layer('main/project', ['shared', 'sqlite', 'node']),
  layer('main/operations', ['shared', 'project', 'formats', 'jobs', 'pretrained', 'node']),
  layer('main/cli', ['shared', 'operations', 'project', 'formats', 'jobs', 'node']),
  layer('main/desktop', ['shared', 'operations', 'project', 'formats', 'jobs', 'node', 'electron']),
)
