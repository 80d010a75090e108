// parquet-wasm's bindings without its one-time start-up; vite.config.ts says where they are.
declare module 'parquet-wasm-glue' {
  export { readParquet } from 'parquet-wasm/esm';
  export function __wbg_set_wasm(exports: WebAssembly.Exports): void;
}

// A second copy, for an instance of its own.
declare module 'parquet-wasm-glue?writer' {
  export { Compression, Table, transformParquetStream, WriterPropertiesBuilder, writeParquet } from 'parquet-wasm/esm';
  export function __wbg_set_wasm(exports: WebAssembly.Exports): void;
}
