import type { LessonMessages } from '../../lessons.ts';
import { commit } from './commit.ts';
import { layout } from './layout.ts';
import { lineage } from './lineage.ts';
import { query } from './query.ts';
import { running } from './running.ts';
import { tracing } from './tracing.ts';
import { updates } from './updates.ts';

export const lessons: LessonMessages = {
  title: 'Iceberg のしくみ',
  about: 'Spark で書いた本物のテーブルで学ぶ、約 5 分のレッスンが 7 つ。途中で自由に寄り道できます。',
  lesson: (number) => `レッスン ${number}`,
  steps: (steps) => `全 ${steps} ステップ`,
  resume: (step) => `ステップ ${step} から再開`,
  position: (step, steps) => `ステップ ${step} / ${steps}`,
  back: '戻る',
  next: '次へ',
  nextLesson: '次のレッスン',
  all: 'レッスン一覧',
  leave: 'テーブルを開いたままレッスンを閉じる',
  fold: '説明を隠す',
  unfold: '説明を表示',
  away: '寄り道中です。ごゆっくりどうぞ。',
  comeBack: 'このステップに戻る',
  sql: 'このステップの SQL',
  showAnswer: '答えを見る',
  yourself: { title: '自分でやってみる', about: 'サンドボックスでの演習です。その場で採点されます。' },
  exercise: (lesson, isSolved) => `演習 ${lesson}${isSolved ? '（クリア）' : ''}`,
  sandbox: {
    label: 'Spark は不要',
    title: 'サンドボックス',
    about: 'INSERT、UPDATE、コンパクションを自分で入力し、書き込まれるファイルを観察できます。',
    absent: 'サンドボックスと演習をオフラインで使うには、追加のダウンロードが必要です。',
    save: '今すぐ保存',
    saving: 'サンドボックスを保存しています…',
    ready: 'サンドボックスと演習も保存済みです。',
    failed: 'サンドボックスを保存できませんでした。',
  },
  unknownLesson: (name) => `「${name}」というレッスンはありません。`,
  unknownStep: (name) => `「${name}」というステップはないため、最初から始めます。`,
  offline: {
    saving: 'オフラインで使えるようにレッスンを保存しています…',
    ready: 'このブラウザーに保存しました。レッスンはオフラインでも使えます。',
    failed: 'オフライン用にレッスンを保存できませんでした。再読み込みすると、もう一度試します。',
    unavailable: 'この環境ではネットワークが必要です。保存するには、通常のウィンドウから https で開いてください。',
  },
  topics: { commit, query, layout, updates, lineage, running, tracing },
};
