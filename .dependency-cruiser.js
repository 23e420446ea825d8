// What the files of src may import. `npm run lint` checks it, on resolved paths and for imports of types too.

const packages = {
  electron: '^node_modules/electron/',
  sqlite: '^node_modules/(@types/)?better-sqlite3/',
  onnx: '^node_modules/onnxruntime',
  vue: '^node_modules/(vue|pinia)/',
  // Node's own modules resolve to their bare names.
  node: '^(?!src/|node_modules/)[\\w/]+$',
}

/** What each layer may import besides itself and `core`: other layers, and the packages above. */
const layers = {
  core: [],
  shared: [],
  preload: ['shared', 'electron'],
  renderer: ['shared', 'vue'],
  'main/files': ['node'],
  'main/graph': ['shared', 'onnx', 'node'],
  'main/pretrained': ['shared', 'main/files', 'node'],
  'main/gpu': ['main/(files|pretrained)', 'node'],
  'main/models': ['shared', 'main/graph', 'main/pretrained', 'node'],
  'main/formats': ['shared', 'node'],
  'main/analysis': ['shared', 'main/formats'],
  'main/workers': ['shared', 'main/(models|graph|gpu|analysis|formats|project)', 'node'],
  'main/project': ['shared', 'main/(files|workers)', 'sqlite', 'node'],
  'main/operations': ['shared', 'main/(files|project|formats|analysis|workers|pretrained|gpu)', 'node'],
  'main/cli': ['shared', 'main/(files|operations|project|formats|workers)', 'node'],
  'main/desktop': ['shared', 'main/(files|operations|project|formats|workers)', 'node', 'electron'],
}

const comment = 'See docs/architecture.md.'
const forbid = (name, from, to) => ({ name, from, to, comment, severity: 'error' })

function layerRule([layer, allowed]) {
  const permitted = [layer, 'core', ...allowed].map((name) => packages[name] ?? `^src/${name}/`)
  // The files that lie in main itself serve all its layers.
  if (layer.startsWith('main/')) permitted.push('^src/main/[^/]+$')
  const fenced = ['^src/', ...Object.values(packages)]
  return forbid(`layer ${layer}`, { path: `^src/${layer}/` }, { path: fenced, pathNot: permitted })
}

export default {
  forbidden: [
    forbid('cycle', {}, { circular: true }),
    forbid('unresolved', {}, { couldNotResolve: true }),
    forbid('network', {}, { path: '^(https?|net|dgram)$' }),
    forbid(
      'analysis runs in workers',
      { pathNot: '^src/main/(analysis|workers)/' },
      { path: '^src/main/analysis/', dependencyTypesNot: ['type-only'] },
    ),
    forbid(
      'systems stand behind System',
      { pathNot: '^src/main/models/' },
      { path: '^src/main/models/[^/]+/' },
    ),
    ...Object.entries(layers).map(layerRule),
  ],
  options: {
    tsPreCompilationDeps: true,
    doNotFollow: { path: '^node_modules/' },
    enhancedResolveOptions: { exportsFields: ['exports'], conditionNames: ['import', 'node', 'default'] },
  },
}
