import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { basename, parse, relative, resolve } from 'node:path';
import type { Plugin } from 'vite';
import { withoutSpareExports } from './wasm-exports.ts';
import { boundable } from './wasm-memory.ts';

const SUFFIX = /\?(compile|instantiate|path)$/;
const CACHE = resolve('node_modules/.cache/bergscope');

/** Compiles an AssemblyScript kernel, once for each version of its source. */
async function assemble(source: string): Promise<string> {
  const hash = createHash('sha256')
    .update(await readFile(source))
    .digest('hex');
  const output = resolve(CACHE, hash, basename(source).replace('.as.ts', '.wasm'));
  if (existsSync(output)) return output;
  const { default: asc } = await import('assemblyscript/asc');
  const built = await asc.compileString(await readFile(source, 'utf8'), {
    optimizeLevel: 3,
    runtime: 'stub',
    noAssert: true,
  });
  if (!built.binary) throw new Error(`${source}: ${built.error?.message} (run asc on it for details)`);
  await mkdir(resolve(output, '..'), { recursive: true });
  await writeFile(output, built.binary);
  return output;
}

/** Takes out the WebAssembly that a package ships as base64 inside a script. */
async function extract(script: string): Promise<string> {
  const [base64] = /(?<=")AGFzbQ[\w+/=]+/.exec(await readFile(script, 'utf8')) ?? [];
  if (!base64) throw new Error(`${script} holds no WebAssembly.`);
  const output = resolve(CACHE, createHash('sha256').update(base64).digest('hex'), `${parse(script).name}.wasm`);
  if (existsSync(output)) return output;
  await mkdir(resolve(output, '..'), { recursive: true });
  await writeFile(output, base64, 'base64');
  return output;
}

async function trim(source: string): Promise<string> {
  const wasm = await readFile(source);
  const output = resolve(CACHE, createHash('sha256').update(wasm).digest('hex'), basename(source));
  if (existsSync(output)) return output;
  await mkdir(resolve(output, '..'), { recursive: true });
  await writeFile(output, withoutSpareExports(wasm));
  return output;
}

/** A module whose default export runs `body` once, or again after it has failed. */
const once = (body: string) => `let compiled;
  const compile = async () => { ${body} };
  export default () => (compiled ??= compile().catch((error) => { compiled = undefined; throw error; }));`;

/**
 * `import compile from './x.wasm?compile'` (or from `x.as.ts`, or a script that embeds a module) gives a function that resolves to the
 * `WebAssembly.Module`, whether the importer runs in the browser, in the command or in a test.
 * `x.as.ts?instantiate` embeds a small kernel instead, and gives a function that returns a new instance's exports.
 * `x.wasm?path` gives the URL or file of DuckDB's module, which DuckDB loads itself.
 */
export function wasmModules(): Plugin {
  let building = false;
  return {
    name: 'wasm-modules',
    enforce: 'pre',
    configResolved(config) {
      building = config.command === 'build';
    },
    async resolveId(id, importer) {
      const [suffix] = SUFFIX.exec(id) ?? [];
      if (!suffix) return undefined;
      const resolved = await this.resolve(id.slice(0, -suffix.length), importer);
      // Encoded, because Vitest leaves any id with /node_modules/ in it to Node.
      return resolved && `\0${encodeURIComponent(relative('.', resolved.id))}${suffix}.js`;
    },
    async load(id, options) {
      const [, encoded, form] = /^.(.*)\?(compile|instantiate|path)\.js$/.exec(id) ?? [];
      if (!encoded) return undefined;
      const source = resolve(decodeURIComponent(encoded));
      const file = source.endsWith('.as.ts')
        ? await assemble(source)
        : form === 'path'
          ? await trim(source)
          : source.endsWith('.wasm')
            ? await boundable(source, CACHE)
            : await extract(source);
      if (form === 'instantiate')
        return `let module;
          const bytes = () => Uint8Array.from(atob('${await readFile(file, 'base64')}'), (c) => c.charCodeAt(0));
          export default (imports) => new WebAssembly.Instance((module ??= new WebAssembly.Module(bytes())), imports).exports;`;
      const url = building
        ? `import.meta.ROLLUP_FILE_URL_${this.emitFile({ type: 'asset', name: basename(file), originalFileName: source, source: await readFile(file) })}`
        : JSON.stringify(options?.ssr ? file : `/@fs${file}`);
      if (form === 'path' && !options?.ssr) return `export default ${url};`;
      if (form === 'path')
        return `import { fileURLToPath } from 'node:url';
          export default ${building ? `fileURLToPath(new URL('..' + ${url}, import.meta.url))` : url};`;
      if (!options?.ssr)
        return once(`const response = await fetch(${url});
          if (!response.ok) throw new Error(\`Failed to fetch \${response.url} (status \${response.status})\`);
          return WebAssembly.compile(await response.arrayBuffer());`);
      // A server build gives the asset's path from the output folder, and the command lies one folder down.
      return `import { readFile } from 'node:fs/promises';
        ${once(`return WebAssembly.compile(await readFile(${building ? `new URL('..' + ${url}, import.meta.url)` : url}));`)}`;
    },
  };
}
