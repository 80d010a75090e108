import type { Plugin } from 'vite';

// `wasm` is the bindings' own name for their current instance.
const OWN_REGISTRY = `
const FinalizationRegistry = class extends globalThis.FinalizationRegistry {
  constructor(free) {
    super(({ owner, held }) => owner.deref() === wasm && free(held));
  }
  register(target, held, token) {
    super.register(target, { owner: new WeakRef(wasm), held }, token);
  }
};
`;

/**
 * parquet-wasm's bindings free an object's memory when it is collected, in whichever instance they then have. We replace
 * instances, so this makes them free it only in the one that it came from.
 */
export function ownFinalizers(): Plugin {
  return {
    name: 'own-finalizers',
    transform: {
      filter: { id: /parquet_wasm_bg\.js(\?|$)/ },
      handler: (code) => ({ code: OWN_REGISTRY + code, map: null }),
    },
  };
}
