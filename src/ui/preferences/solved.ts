import { readStored, writeStored } from './stored.ts';

/** Whether a lesson's exercise was ever solved. It has its own key, and leaves the lesson's bookmark alone. */
export const isSolved = (lesson: string): boolean => readStored(`exercise.${lesson}`)?.solved === true;

export const markSolved = (lesson: string): void => writeStored(`exercise.${lesson}`, { solved: true });
