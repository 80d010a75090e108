import { resolve } from 'node:path';
import react from '@vitejs/plugin-react';
import { defineConfig } from 'vitest/config';
import { ownFinalizers } from './tools/finalizers-plugin.ts';
import { notices } from './tools/notices-plugin.ts';
import { offline } from './tools/offline-plugin.ts';
import { securityPolicy } from './tools/policy-plugin.ts';
import { wasmModules } from './tools/wasm-plugin.ts';

const licences = notices();

// `vite build` makes the app, and `vite build --ssr` adds the command to the same folder, where they share assets.
export default defineConfig(({ isSsrBuild }) => ({
  base: './',
  plugins: [react(), wasmModules(), ownFinalizers(), securityPolicy(), offline(), licences.collect(), licences.write()],
  // The package's own entries start its WebAssembly once for good, and a trap calls for a fresh instance.
  resolve: {
    alias: [
      { find: /^parquet-wasm-glue/, replacement: resolve('node_modules/parquet-wasm/bundler/parquet_wasm_bg.js') },
    ],
  },
  worker: { format: 'es' as const, plugins: () => [wasmModules(), ownFinalizers(), licences.collect()] },
  ssr: isSsrBuild ? { noExternal: true as const } : {},
  build: isSsrBuild
    ? {
        target: 'node20',
        // Node parses all of a module on every start.
        minify: true,
        emptyOutDir: false,
        copyPublicDir: false,
        ssrEmitAssets: true,
        rolldownOptions: {
          input: { bergscope: 'src/cli/main.ts', 'decoding-thread': 'src/cli/node/decoding-thread.ts' },
          output: { entryFileNames: 'cli/[name].js', chunkFileNames: 'cli/[name]-[hash].js' },
        },
      }
    : // An inlined asset is a data: URL, which the content security policy does not let us fetch.
      { target: 'es2023', assetsInlineLimit: 0, reportCompressedSize: false },
  test: {
    chaiConfig: { truncateThreshold: 300 },
    include: ['{src,tools}/**/*.test.ts'],
    maxWorkers: '100%',
    // Otherwise Node would load these bindings itself, without the plugins.
    server: { deps: { inline: [/parquet_wasm_bg\.js/] } },
    // These only end a test that hangs.
    testTimeout: 300_000,
    hookTimeout: 300_000,
  },
}));
