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
/** Rows out of sight change only the totals, and drawing for each of thousands would take most of a core. */
const REDRAW_MS = { inSight: 60, others: 1000 };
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

/** Reads those in sight, and then the others. The caller is drawn again as they arrive. */
export function useGlances({ nowMs, glances }: Visit, inSight: Listed[], others: Listed[]): void {
  const [, redraw] = useReducer((count: number) => count + 1, 0);
  const enqueue = useRef<(first: Listed[], rest: Listed[]) => void>(undefined);
  useEffect(() => {
    const controller = new AbortController();
    const { signal } = controller;
    const underWay = new Set<string>();
    let queue: Iterator<Listed, undefined> = [].values();
    let urgent = new Set<string>();
    let dueAt = Infinity;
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
      redrawWithin(urgent.has(address.table) || underWay.size === 0 ? REDRAW_MS.inSight : REDRAW_MS.others);
    }
    function redrawWithin(ms: number) {
      if (dueAt <= performance.now() + ms) return;
      dueAt = performance.now() + ms;
      clearTimeout(timer);
      timer = setTimeout(() => {
        dueAt = Infinity;
        redraw();
      }, ms);
    }
    function fill() {
      while (underWay.size < AT_ONCE) {
        const { value: table } = queue.next();
        if (!table) return;
        if (!glances.has(table.address.table) && !underWay.has(table.address.table)) void read(table);
      }
    }
    enqueue.current = (first, rest) => {
      urgent = new Set(first.map(({ address }) => address.table));
      queue = [...first, ...rest].values();
      fill();
    };
    return () => {
      controller.abort();
      clearTimeout(timer);
    };
  }, [nowMs, glances]);
  useEffect(() => enqueue.current?.(inSight, others));
}
