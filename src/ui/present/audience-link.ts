import { changedLink, parseLink } from '../link/link.ts';

const isOwnComputer = (url: string) =>
  URL.canParse(url) && /^(127(\.\d+){3}|0\.0\.0\.0|\[::1\]|(.+\.)?localhost)$/.test(new URL(url).hostname);

/** A location that nobody else can open. */
export const isPrivatePlace = (place = ''): boolean => place.startsWith('folder:') || isOwnComputer(place);

/** The page's link as a listener should open it, or why nobody else can. */
export function audienceLink(href: string): { link: string } | { obstacle: 'ownHost' | 'ownTable' } {
  if (isOwnComputer(href)) return { obstacle: 'ownHost' };
  const { origin, pathname, hash } = new URL(href);
  const link = parseLink(hash);
  const { table = '', catalog = '', root = '', lesson, step, lang } = link.fields;
  // A step's own link is short, which makes a code that scans from the back of the room.
  if (lesson) return { link: origin + pathname + changedLink({ view: 'lessons', fields: { lesson, step, lang } }, {}) };
  if ([table, catalog, root].some(isPrivatePlace)) return { obstacle: 'ownTable' };
  return { link: origin + pathname + changedLink(link, { present: undefined }) };
}
