import { useEffect } from 'react';
import { createStore } from '../widgets/store.ts';
import { quietFor } from './activity.ts';

/** `unavailable` where the browser runs no service worker: over plain http, or in some private windows. */
export type OfflineState = 'saving' | 'ready' | 'failed' | 'unavailable';

const QUIET_MS = 1000;
const state = createStore<OfflineState>('saving');

export const useOfflineState = state.useValue;

async function register(): Promise<void> {
  const registration = await navigator.serviceWorker?.register('sw.js');
  if (!registration) return state.set('unavailable');
  const update = () => {
    const { installing, waiting, active } = registration;
    for (const worker of [installing, waiting, active]) worker?.addEventListener('statechange', update);
    waiting?.postMessage(document.querySelector<HTMLScriptElement>('script[type=module]')?.src);
    const isUnderWay = [installing, waiting, active].some((worker) => worker && worker.state !== 'redundant');
    state.set(active?.state === 'activated' ? 'ready' : isUnderWay ? 'saving' : 'failed');
  };
  registration.addEventListener('updatefound', update);
  update();
}

/** DuckDB is saved apart from the app, and is `absent` until it is used or asked for. */
export type EngineState = OfflineState | 'absent';

const engine = createStore<EngineState>('absent');

/** Asks the service worker whether DuckDB is saved, and with `save` has it saved. */
export async function keepEngine(wish: 'check' | 'save'): Promise<void> {
  if (engine.get() === 'ready' || engine.get() === 'saving') return;
  if (wish === 'save') engine.set('saving');
  const { active } = await navigator.serviceWorker.ready;
  // The service worker of an earlier release never answers, so its successor is asked in turn.
  navigator.serviceWorker.addEventListener('controllerchange', () =>
    askWorker(navigator.serviceWorker.controller, wish),
  );
  askWorker(active, wish);
}

function askWorker(worker: ServiceWorker | null, wish: 'check' | 'save'): void {
  const { port1, port2 } = new MessageChannel();
  port1.addEventListener('message', ({ data }) => {
    if (data === true) engine.set('ready');
    else if (wish === 'save') engine.set('failed');
  });
  port1.start();
  worker?.postMessage(wish, [port2]);
}

/** Whether the sandbox, which needs both the app and DuckDB, works without a network. */
export function useEngineState(wish: 'check' | 'save' | undefined): EngineState {
  const app = state.useValue();
  const own = engine.useValue();
  useEffect(() => {
    if (app === 'ready' && wish) void keepEngine(wish);
  }, [app, wish]);
  return app === 'ready' ? own : app;
}

/** Starts saving the app for use without a network, once the first answers have had the machine to themselves. */
export function keepForOffline(): void {
  if (!import.meta.env.PROD) return state.set('unavailable');
  quietFor(navigator.serviceWorker?.controller ? 0 : QUIET_MS)
    .then(register)
    .catch(() => state.set('failed'));
}
