import { useEffect, useEffectEvent } from 'react';
import { takesKeys } from '../widgets/takes-keys.ts';

const STEPS: Partial<Record<string, 1 | -1>> = { ArrowRight: 1, PageDown: 1, ArrowLeft: -1, PageUp: -1 };

/** Arrow keys, and while presenting the page keys that clickers send. Without `step` it does nothing. */
export function useStepKeys(step: ((by: 1 | -1) => void) | undefined, presenting: boolean): void {
  const onKey = useEffectEvent((event: KeyboardEvent, phase: 'capture' | 'bubble') => {
    const by = STEPS[event.key];
    if (!by || !step || event.isComposing || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
    // A clicker must work wherever the focus was left, so it is heard first; arrows are heard last.
    const isClicker = event.key.startsWith('Page');
    if (isClicker ? !presenting || phase === 'bubble' : phase === 'capture') return;
    const isTaken = event.defaultPrevented || takesKeys(event);
    if (isTaken && !isClicker) return;
    event.preventDefault();
    event.stopPropagation();
    step(by);
  });
  useEffect(() => {
    const controller = new AbortController();
    const { signal } = controller;
    addEventListener('keydown', (event) => onKey(event, 'capture'), { signal, capture: true });
    addEventListener('keydown', (event) => onKey(event, 'bubble'), { signal });
    return () => controller.abort();
  }, []);
}
