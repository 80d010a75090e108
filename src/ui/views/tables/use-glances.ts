/** Reads the listed tables a few at a time, those in sight first, and keeps what it read for the way back. */
import { useEffect, useMemo, useReducer, useRef } from 'react';
import { problemOf } from '../../../base/problem.ts';
import type { TableAddress } from '../../../catalog/opened.ts';
import type { Glance } from '../../../explorer/warehouse/glance.ts';
import type { Listed } from '../../../explorer/warehouse/listing.ts';
import { ask } from '../../../worker/client.ts';
import { useAttempt } from '../../asking/use-ask.ts';

export interface Visit {
  nowMs: number;
  /** By `address.table`. */
  glances: Map<string, Glance>;
  /** Of the last checkup. `upTo` is how far it came, if it was cancelled. */
  checkup?: { hasStorage: boolean; upTo: number | undefined } | undefined;
}

export interface Row extends Listed {
  glance: Glance | undefined;
}

const AT_ONCE = 12;
const REDRAW_MS = 120;
const FRESH_MS = 10 * 60_000;

let last: (Visit & { key: string }) | undefined;

function visitFor(key: string): Visit {
  if (last?.key !== key || Date.now() - last.nowMs > FRESH_MS) last = { key, nowMs: Date.now(), glances: new Map() };
  return last;
}

export function useVisit(address: TableAddress): Visit {
  const key = JSON.stringify([address, useAttempt()]);
  return useMemo(() => visitFor(key), [key]);
}

export const rememberCheckup = (visit: Visit, checkup: Visit['checkup']) => (visit.checkup = checkup);

/** `wanted` is in the order to read them. The caller is drawn again as they arrive. */
export function useGlances({ nowMs, glances }: Visit, wanted: Listed[]): void {
  const [, redraw] = useReducer((count: number) => count + 1, 0);
  const enqueue = useRef<(tables: Listed[]) => void>(undefined);
  useEffect(() => {
    const controller = new AbortController();
    const { signal } = controller;
    const underWay = new Set<string>();
    let queue: Iterator<Listed, undefined> = [].values();
    let timer: ReturnType<typeof setTimeout> | undefined;

    async function read({ address }: Listed) {
      underWay.add(address.table);
      const glance = await ask('glance', { address, nowMs }, { signal }).then(
        ({ result }) => result,
        (error: unknown) => ({ problem: problemOf(error) }),
      );
      if (signal.aborted) return;
      underWay.delete(address.table);
      glances.set(address.table, glance);
      fill();
      timer ??= setTimeout(() => {
        timer = undefined;
        redraw();
      }, REDRAW_MS);
    }
    function fill() {
      while (underWay.size < AT_ONCE) {
        const { value: table } = queue.next();
        if (!table) return;
        if (!glances.has(table.address.table) && !underWay.has(table.address.table)) void read(table);
      }
    }
    enqueue.current = (tables) => {
      queue = tables.values();
      fill();
    };
    return () => {
      controller.abort();
      clearTimeout(timer);
    };
  }, [nowMs, glances]);
  useEffect(() => enqueue.current?.(wanted));
}
