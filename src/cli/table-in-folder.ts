import { existsSync } from 'node:fs';
import { identifierParts } from '../base/identifier.ts';
import { fail } from '../base/problem.ts';
import type { Context } from '../explorer/session.ts';
import { Scope } from '../explorer/sql/scope.ts';

declare module '../base/problem.ts' {
  interface ProblemCodes {
    'table-not-in-folder': { name: string; warehouse: string };
  }
}

/** Where the table that `bergscope tables` calls `typed` lies in a warehouse folder. A path or a URL is itself, and no name is the whole folder. */
export async function tableInFolder(warehouse: string, typed: string, context: Context): Promise<string> {
  if (!typed) return warehouse;
  const parts = /[\\/:]/.test(typed) || existsSync(typed) ? undefined : (identifierParts(typed.trim()) ?? [typed]);
  if (!parts) return typed;
  const scope = await Scope.of({ table: warehouse }, context);
  const found = await scope.find(parts);
  if (found) return found.address.table;
  return fail({ code: 'table-not-in-folder', name: typed, warehouse });
}
