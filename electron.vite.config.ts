import vue from '@vitejs/plugin-vue'
import { defineConfig } from 'electron-vite'

export default defineConfig({
  main: {
    build: {
      externalizeDeps: {
        include: ['onnxruntime-node'],
        // Every process loads these at its start, and they come as some 150 files.
        exclude: ['zod', 'commander', 'csv-parse', 'csv-stringify', 'stubborn-fs', 'async-mutex'],
      },
      rolldownOptions: {
        input: {
          desktop: 'src/main/desktop/main.ts',
          print: 'src/main/desktop/print.ts',
          cli: 'src/main/cli/main.ts',
          worker: 'src/main/workers/main.ts',
        },
        // Chunks lie beside the entries, because src/main/resources.ts finds its files by relative path.
        output: { format: 'es', entryFileNames: '[name].js', chunkFileNames: '[name]-[hash].js' },
      },
    },
  },
  preload: {
    build: {
      // A sandboxed preload script is one CommonJS file that can require nothing but Electron.
      externalizeDeps: false,
      rolldownOptions: {
        input: { index: 'src/preload/index.ts' },
        output: { format: 'cjs', entryFileNames: '[name].cjs' },
      },
    },
  },
  renderer: {
    plugins: [vue()],
    // Every asset is a file, so the content security policy need not allow data: URLs.
    build: { assetsInlineLimit: 0, license: { fileName: 'licences.md' } },
  },
})
