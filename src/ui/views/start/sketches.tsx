import type { Tone } from '../../widgets/tone.ts';

// Small pictures of the views, for the questions' cards. Each fills 260 by 104, and its marks are styled by `data-mark`.

const edge = (x1: number, y1: number, x2: number, y2: number) =>
  `M${x1} ${y1}C${(x1 + x2) / 2} ${y1} ${(x1 + x2) / 2} ${y2} ${x2} ${y2}`;

function TreeSketch() {
  const manifests: { y: number; tone: Tone; files: number[] }[] = [
    { y: 24, tone: 'added', files: [17, 31] },
    { y: 54, tone: 'plain', files: [47, 61] },
    { y: 82, tone: 'deleted', files: [82] },
  ];
  return (
    <>
      {manifests.map(({ y, tone, files }) => (
        <g key={y} data-tone={tone}>
          <path data-mark="edge" d={edge(64, 52, 98, y)} />
          <rect data-mark="box" x={98} y={y - 9} width={48} height={18} rx={4} />
          {files.map((at) => (
            <g key={at}>
              <path data-mark="edge" d={edge(146, y, 180, at)} />
              <circle data-mark="solid" cx={183} cy={at} r={3.5} />
              <rect data-mark="text" x={193} y={at - 2} width={30 + ((at * 7) % 19)} height={4} rx={2} />
            </g>
          ))}
        </g>
      ))}
      <rect data-tone="read" data-mark="box" x={18} y={41} width={46} height={22} rx={4} />
    </>
  );
}

function PruneSketch() {
  const ranges = [
    [20, 46],
    [52, 44],
    [96, 42],
    [122, 34],
    [166, 40],
    [198, 42],
  ] as const;
  return (
    <>
      <rect data-tone="read" data-mark="band" x={108} y={0} width={46} height={104} />
      {ranges.map(([x, width], i) => (
        <rect
          key={x}
          data-tone={x < 154 && x + width > 108 ? 'read' : 'skipped'}
          data-mark="solid"
          x={x}
          y={14 + 14 * i}
          width={width}
          height={6}
          rx={3}
        />
      ))}
    </>
  );
}

function DiffSketch() {
  const rows = [
    ['added', 'M22 0h8m-4-4v8'],
    ['updated', 'M22 1q2-4 4-1t4-1'],
    ['plain', ''],
    ['deleted', 'M22 0h8'],
  ] as const;
  return (
    <>
      {rows.map(([tone, sign], i) => (
        <g key={tone} data-tone={tone} transform={`translate(0 ${19 + 22 * i})`}>
          {tone === 'updated' && <rect data-mark="band" x={108} y={-9} width={76} height={18} rx={4} />}
          {(tone === 'added' || tone === 'deleted') && (
            <rect data-mark="band" x={14} y={-9} width={232} height={18} rx={4} />
          )}
          <path data-mark="edge" d={sign} />
          {[
            [44, 16],
            [72, 26],
            [116, 22],
            [196, 38],
          ].map(([x, width]) => (
            <rect key={x} data-mark="text" x={x} y={-2} width={width} height={4} rx={2} />
          ))}
          {tone === 'updated' && (
            <>
              <path data-mark="edge" d="M143 0h8m-3-3 3 3-3 3" />
              <rect data-mark="solid" x={156} y={-2} width={22} height={4} rx={2} />
            </>
          )}
        </g>
      ))}
    </>
  );
}

function ChartSketch() {
  const heights = [20, 22, 19, 21, 28, 29, 20, 21, 72, 20, 22, 29, 28, 21];
  return heights.map((height, i) => (
    <g key={i} data-tone={height > 50 ? 'updated' : 'read'}>
      <rect data-mark="solid" x={22 + 16 * i} y={90 - height} width={9} height={height} rx={2} />
    </g>
  ));
}

function TrendSketch() {
  const lines = [
    ['read', [46, 42, 48, 36, 40, 28, 32, 22, 26, 16]],
    ['added', [68, 64, 66, 58, 62, 56, 58, 50, 54, 46]],
    ['moved', [88, 86, 89, 83, 85, 80, 84, 78, 80, 76]],
  ] as const;
  return lines.map(([tone, ys]) => (
    <path key={tone} data-tone={tone} data-mark="edge" d={`M${ys.map((y, i) => `${22 + 24 * i} ${y}`).join('L')}`} />
  ));
}

function BranchSketch() {
  const dots = (xs: number[], y: number) => xs.map((x) => <circle key={x} data-mark="solid" cx={x} cy={y} r={5} />);
  return (
    <>
      <g data-tone="updated">
        <path data-mark="edge" d={`${edge(98, 34, 136, 72)}H174${edge(174, 72, 220, 34)}`} />
        {dots([136, 174], 72)}
      </g>
      <g data-tone="added">
        <path data-mark="edge" d="M22 34H208" />
        {dots([22, 60, 98], 34)}
        <circle data-mark="box" cx={222} cy={34} r={14} />
        <path data-mark="edge" d="M215 34l5 5 9-10" />
      </g>
    </>
  );
}

function TwoTablesSketch() {
  return [22, 146].map((x) => (
    <g key={x} data-tone="read">
      <rect data-mark="box" x={x} y={12} width={92} height={80} rx={6} />
      {[26, 42, 58, 74].map((y) => (
        <g key={y} data-tone={y === 58 ? 'updated' : 'plain'}>
          <rect data-mark="text" x={x + 10} y={y} width={18} height={4} rx={2} />
          <rect
            data-mark={y === 58 ? 'solid' : 'text'}
            x={x + 36}
            y={y}
            width={y === 58 ? 22 + x / 6 : 44}
            height={4}
            rx={2}
          />
        </g>
      ))}
    </g>
  ));
}

function RankingSketch() {
  const tables = [
    ['deleted', 130],
    ['updated', 96],
    ['updated', 70],
    ['added', 34],
  ] as const;
  return tables.map(([tone, width], i) => (
    <g key={width} data-tone={tone} transform={`translate(0 ${19 + 22 * i})`}>
      <circle data-mark="solid" cx={27} r={4.5} />
      <rect data-mark="text" x={42} y={-2} width={48} height={4} rx={2} />
      <rect data-mark="band" x={106} y={-6} width={width} height={12} rx={4} />
    </g>
  ));
}

export const SKETCHES = {
  load: <ChartSketch />,
  job: <DiffSketch />,
  query: <PruneSketch />,
  figures: <TrendSketch />,
  branch: <BranchSketch />,
  copy: <TwoTablesSketch />,
  care: <RankingSketch />,
  commit: <TreeSketch />,
};
