import { handoff as english } from '../en/handoff.ts';
import { bytes } from '../figures.ts';
import type { Messages } from '../index.ts';
import { counted } from './grammar.ts';

export const handoff: Messages['handoff'] = {
  button: 'Spark・Trino 用の SQL…',
  title: '同じ問い合わせをエンジンで実行',
  tabs: { spark: 'Spark SQL', trino: 'Trino', command: 'Spark で実行' },
  name: {
    label: '文で使うテーブル名',
    form: '名前空間.テーブル、または カタログ.名前空間.テーブル',
    use: '適用',
    guess: '推測',
    guessed: 'フォルダー名から推測しました。実行する前に確認してください。',
    catalog: 'セッションのカタログと異なる場合は、先頭にカタログ名を付けてください。',
  },
  inSandbox:
    'このテーブルはこのタブのメモリにだけあります。そのファイルも新しいスナップショットも、エンジンにはありません。',
  unfiltered: '変更の種類や列による絞り込みは、この SQL には含まれません。',
  none: '提示できる文はありません。',
  trinoVersion: 'Trino 476 が書き込めるのはフォーマットバージョン 1 と 2 だけなので、文はありません。',
  command:
    'お使いの Spark コマンドと、Spark とこのコンピューターの両方からアクセスできる作業用の場所を指定して、ターミナルで実行してください。このページがジョブを開始することはありません。',
  large: {
    title: '読み取り量が多くなります',
    detail: (files, size) => `${counted(files, 'ファイル')}から最大 ${bytes(size)} を読み取ります。`,
    advice: '条件式で絞り込むか、Spark に任せるか、このまま読み取るかを選んでください。',
    diffAdvice: 'タイムラインで範囲を短くすると、読み取り量が減ります。',
    narrow: '絞り込む',
    spark: 'Spark に任せる',
    anyway: 'このまま読み取る',
  },
  cli: english.cli,
};
