import { createStore } from '../widgets/store.ts';

/** The warehouse folder whose tables were last listed. A table's link does not say which one it lies in. */
export const lastWarehouse = createStore<string | undefined>(undefined);
