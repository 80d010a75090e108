const PATHS = {
  down: 'M4.5 6.5 8 10l3.5-3.5',
  left: 'M9.5 4.5 6 8l3.5 3.5',
  right: 'M6.5 4.5 10 8l-3.5 3.5',
  close: 'm4 4 8 8m0-8-8 8',
  check: 'm3.5 8.5 3 3 6-7',
  copy: 'M6 6h7v7H6zM10 3.5V3H3v7h.5',
  link: 'm6.5 9.5 3-3M7.5 4.5l1-1a2.8 2.8 0 0 1 4 4l-1 1m-3 3-1 1a2.8 2.8 0 0 1-4-4l1-1',
  theme: 'M8 2.5a5.5 5.5 0 1 0 5.5 5.5A4.2 4.2 0 0 1 8 2.5z',
  warning: 'M8 2.5 14 13H2zM8 6.5v3m0 1.7v.1',
  info: 'M8 2a6 6 0 1 0 0 12A6 6 0 0 0 8 2zm0 5.5V11m0-5.8v.1',
  flag: 'M4 14V2.5h8.5L10.5 5.5l2 3H4',
  folder: 'M2 3.5h4l1.5 2H14v7H2z',
  catalog: 'M3 4c0-2.3 10-2.3 10 0v8c0 2.3-10 2.3-10 0zm0 0c0 2.3 10 2.3 10 0M3 8c0 2.3 10 2.3 10 0',
  table: 'M2.5 3h11v10h-11zm0 3.3h11M6.3 6.3V13',
  lock: 'M3.5 7h9v6.5h-9zm2 0V5a2.5 2.5 0 0 1 5 0v2',
  dash: 'M5 8h6',
  screen: 'M2 3h12v8H2zM8 11v2.5m-2.5 0h5',
  qr: 'M2.5 2.5h4v4h-4zm7 0h4v4h-4zm-7 7h4v4h-4zm7 0v4m2-4h2m-1 4h1v-2',
  flask: 'M6 2.5h4m-3.3 0v4L3 12.5q-.3 1 .8 1h8.4q1.1 0 .8-1L9.3 6.5v-4M4.7 10h6.6',
  undo: 'M5.5 3.5 3 6l2.5 2.5M3 6h6.5a3.3 3.3 0 0 1 0 6.6H6',
  ring: 'M8 3a5 5 0 1 0 0 10A5 5 0 0 0 8 3z',
  keyboard: 'M2 4.5h12v7H2zM5 9.5h6M4.5 7h.1m2.2 0h.1m2.2 0h.1m2.2 0h.1',
};

export function Icon({ name, size = 14 }: { name: keyof typeof PATHS; size?: number }) {
  return (
    <svg width={size} height={size} viewBox="0 0 16 16" aria-hidden="true" style={{ flex: 'none' }}>
      <path
        d={PATHS[name]}
        fill="none"
        stroke="currentColor"
        strokeWidth={1.5}
        strokeLinecap="round"
        strokeLinejoin="round"
      />
    </svg>
  );
}
