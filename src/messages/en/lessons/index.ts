import { commit } from './commit.ts';
import { layout } from './layout.ts';
import { lineage } from './lineage.ts';
import { query } from './query.ts';
import { running } from './running.ts';
import { tracing } from './tracing.ts';
import { updates } from './updates.ts';

export const lessons = {
  title: 'How Iceberg works',
  about: 'Seven lessons of about five minutes, on real tables written by Spark. Stop anywhere and look around.',
  lesson: (number: number) => `Lesson ${number}`,
  steps: (steps: number) => `${steps} steps`,
  resume: (step: number) => `Continue at step ${step}`,
  position: (step: number, steps: number) => `Step ${step} of ${steps}`,
  back: 'Back',
  next: 'Next',
  nextLesson: 'Next lesson',
  all: 'All lessons',
  leave: 'Close the lesson and keep the table',
  fold: 'Hide the text',
  unfold: 'Show the text',
  away: 'You have left the path. Take your time.',
  comeBack: 'Back to this step',
  sql: 'The SQL of this step',
  showAnswer: 'Show the answer',
  yourself: { title: 'Try it yourself', about: 'An exercise in the sandbox, checked as you go.' },
  exercise: (lesson: number, isSolved: boolean) => `Exercise ${lesson}${isSolved ? ', solved' : ''}`,
  sandbox: {
    label: 'No Spark needed',
    title: 'Sandbox',
    about: 'Type INSERT, UPDATE and compaction yourself, and watch the files that each one writes.',
    absent: 'The sandbox and the exercises need one more download to work without a network.',
    save: 'Save it now',
    saving: 'Saving the sandbox…',
    ready: 'The sandbox and the exercises are saved too.',
    failed: 'The sandbox could not be saved.',
  },
  unknownLesson: (name: string) => `There is no lesson called “${name}”.`,
  unknownStep: (name: string) => `This lesson has no step called “${name}”, so it starts from the first.`,
  offline: {
    saving: 'Saving the lessons for use without a network…',
    ready: 'Saved in this browser: the lessons work without a network.',
    failed: 'The lessons could not be saved for use without a network. Reload to try again.',
    unavailable: 'The lessons need a network here. Saving them takes https, and a window that is not private.',
  },
  topics: { commit, query, layout, updates, lineage, running, tracing },
};
