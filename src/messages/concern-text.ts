import type { Concern } from '../explorer/warehouse/checkup.ts';
import { describe, type Messages } from './index.ts';

/** What a warehouse's checkup found, in words. */
export function concernText(messages: Messages, concern: Concern): { title: string; message: string; advice: string } {
  const words = messages.warehouse.checkup;
  if ('fix' in concern) {
    const own = messages.findings.rules[concern.rule];
    return { title: own.title, message: own.message(concern), advice: own.advice };
  }
  const told = { title: words.titles[concern.rule], advice: words.advice[concern.rule] };
  if (concern.rule === 'load-overdue') return { ...told, message: words.overdue(concern.gapMs, concern.usualMs) };
  if (concern.rule === 'unusual-commit')
    return { ...told, message: words.unusual(concern.snapshot.id, concern.notes.map(messages.profile.note)) };
  const { message, hint } = describe(messages, concern.problem);
  return { ...told, message, advice: hint ?? told.advice };
}
