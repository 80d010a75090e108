import { foundOf } from '../../base/count.ts';
import type { Happening } from '../../explorer/diff/what-happened.ts';
import { isZoneOffset } from '../en/happened.ts';
import { count, exactDuration, grouped, signed } from '../figures.ts';
import type { Messages } from '../index.ts';
import { code, type Phrase, strong } from '../phrase.ts';
import { counted } from './grammar.ts';

type About = Happening['about'];

const GRAINS = { millisecond: 'ミリ秒', second: '秒', minute: '分', hour: '時', day: '日' };

function verb(about: About): Phrase {
  switch (about.kind) {
    case 'scaled':
      return [
        strong(grouped(about.divisor ?? about.factor)),
        about.divisor ? ' で割られ' : ' 倍され',
        about.isRounded ? '、丸められました' : 'ました',
      ];
    case 'shifted': {
      const [isBack, size] = [about.by.startsWith('-'), about.by.replace('-', '')];
      if (!about.unit) return [strong(grouped(size)), isBack ? ' 減りました' : ' 増えました'];
      const seconds = Number(size) * (about.unit === 'day' ? 86_400 : 1);
      return [
        strong(exactDuration(seconds, 'ja-JP')),
        `${isBack ? '前' : '後'}にずれました${isZoneOffset(seconds) ? '（タイムゾーンの時差に相当）' : ''}`,
      ];
    }
    case 'rounded': {
      const { digits, isDown } = about;
      const to = digits > 0 ? `小数第 ${digits} 位まで` : digits === 0 ? '整数' : `${count(10 ** -digits)} の倍数`;
      return [`${to}に${isDown ? '切り下げられ' : '丸められ'}ました`];
    }
    case 'truncated':
      return [
        typeof about.to === 'number'
          ? `${about.to} 文字に切り詰められました`
          : `${GRAINS[about.to]}単位に切り捨てられました`,
      ];
    case 'recased':
      return [about.to ? `${about.to === 'upper' ? '大' : '小'}文字になりました` : '大文字・小文字だけ変わりました'];
    case 'trimmed':
      return ['前後の空白を除かれました'];
    case 'flipped':
      return ['反転しました'];
    case 'nulled':
      return ['null になりました'];
    case 'filled':
      return about.to ? ['null から ', code(about.to.sql), ' になりました'] : ['null から値のある状態になりました'];
    case 'replaced':
      return [code(about.from.sql), ' から ', code(about.to.sql), ' に変わりました'];
    case 'set':
      return [code(about.to.sql), ' になりました'];
    case 'swapped':
      return [strong(about.other), ' と入れ替わりました'];
    default:
      return [about.kind === 'unexplained' && !about.isAll ? '別の形で変わりました' : '変わりました'];
  }
}

const ELIGIBLE: Partial<Record<About['kind'], string>> = {
  scaled: '0 以外の値があった',
  shifted: '値があった',
  nulled: '値があった',
  flipped: '値があった',
  filled: '値がなかった',
  replaced: '元の値だった',
};

function population({ about, reach, isFiltered }: Happening): Phrase {
  const { segment, scope, within, of, isOfEligible, isOfKept } = reach!;
  const place = {
    table: segment || isOfEligible ? '' : 'テーブルの',
    files: '変更されたファイル内の',
    updated: `${isFiltered ? '絞り込んだ' : ''}更新行のうち`,
  }[scope];
  return [
    place && `${place} `,
    ...(segment ? [code(segment), isOfEligible ? ' を満たし、' : ' を満たす '] : []),
    isOfEligible ? `${ELIGIBLE[about.kind] ?? 'この変更の対象になりうる'} ` : '',
    isOfKept ? '削除されなかった ' : '',
    within < of ? `${counted(of, '行')}中 ${counted(within, '行')}` : `${counted(of, '行')}すべて`,
  ];
}

function sentence(happening: Happening): Phrase {
  const { about, column = '', reach, sumDelta, isFiltered } = happening;
  const rows = foundOf(happening.rows);
  const others = rows - (reach?.within ?? rows);
  const besides = others > 0 ? `と、ほかの ${counted(others, '行')}` : '';
  if (about.kind === 'loaded-twice') {
    const { ofOlder } = about;
    const of =
      ofOlder === 0
        ? '挿入されたほかの行'
        : ofOlder === rows
          ? '以前からある行'
          : `ほかの行（うち ${counted(ofOlder, '行')}は以前からある行）`;
    return [strong(counted(happening.rows, '行')), `が二重に読み込まれたようです。いずれも${of}と完全に同じです。`];
  }
  if (about.kind === 'inserted-null')
    return [strong(column), ` は、挿入された ${counted(rows, '行')}すべてで null です。`];
  if (about.kind === 'inserted' || about.kind === 'deleted') {
    const head = [strong(counted(rows, '行')), `が${about.kind === 'inserted' ? '挿入' : '削除'}されました。`];
    if (happening.shared && rows >= 3) return [...head, 'どの行も ', { code: happening.shared }, ' を満たします。'];
    if (!reach) return [...head, rows < 3 ? '' : '単純な共通条件は見つかりませんでした。'];
    return [...head, ...population(happening), `${besides}です。`];
  }
  const only = others === 0 && reach?.segment && !isFiltered ? 'ほかの行にはこの変化はありません。' : '';
  const remark =
    about.kind !== 'unexplained'
      ? ''
      : !about.isSearched
        ? '変わった列が多いため、この列の規則性は調べていません。'
        : rows < 3
          ? ''
          : '値に規則性は見つかりませんでした。';
  const sum: Phrase = sumDelta
    ? [
        `${isFiltered ? '絞り込んだ行' : '差分全体'}での合計の増減は `,
        strong(signed(sumDelta.text, sumDelta.isDouble)),
        ' です。',
      ]
    : [];
  return [
    strong(column),
    ' は、',
    ...(reach ? population(happening) : [counted(rows, '行')]),
    `${besides}で `,
    ...verb(about),
    `。${only}${remark}`,
    ...sum,
  ];
}

export const happened: Messages['diff']['happened'] = {
  title: '何が起きたか',
  sentence,
  start: (rows) => `この ${counted(rows, '行')}に起きたことを調べる`,
  show: 'この行を表示',
  narrowed: '選んだ文に当てはまる行だけを表示しています。',
  columns: {
    title: '列',
    column: '列',
    updated: '更新',
    sum: '合計',
    nulls: 'null',
    values: '変更前後の値',
    unchanged: (n) => `更新のない列がほかに ${counted(n, '列')}`,
    ignore: '無視',
    ignoreColumn: (name) => `${name} を無視`,
    count: (name) => `${name} の無視をやめる`,
  },
  chart: {
    old: '変更前',
    new: '変更後',
    others: 'その他',
    bar: (label, before, after) => `${label}：変更前 ${count(before)}、変更後 ${count(after)}`,
    range: (lower, upper, isLogarithmic) => `${lower} 〜 ${upper}${isLogarithmic ? '（対数目盛）' : ''}`,
  },
  strict: 'すべての違いを数える',
  tolerance: '数値の許容差',
  aside(rows, { ignored, tolerance }) {
    const ways = [
      ignored.length > 0 && `${ignored.join('、')} の違い`,
      tolerance !== undefined && `${tolerance} 以下の差`,
    ];
    return `${ways.filter(Boolean).join('、または ')}しかない ${counted(rows, '行')}を除外しました。`;
  },
};
