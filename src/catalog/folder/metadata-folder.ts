/**
 * Chooses a table's current metadata file where no catalog says which it is. A version hint is followed, and then any
 * versions that come after it in sequence. Without a usable hint, the likeliest files are read and compared. A server
 * that cannot list is asked for names one by one. Any doubt about the choice becomes a notice.
 */
import { type Problem } from '../../base/problem.ts';
import { isJsonObject, type JsonObject } from '../../formats/json.ts';
import { decodeText } from '../../formats/text.ts';
import { METADATA_READ, readMetadataJson } from '../../iceberg/spec/metadata-json.ts';
import { join } from '../../storage/location.ts';
import type { Storage, StorageEntry } from '../../storage/storage.ts';
import type { Pointer } from '../opened.ts';
import { ifThere } from './absence.ts';
import {
  contenders,
  isMetadataName,
  type MetadataName,
  metadataNames,
  parseName,
  spellings,
} from './metadata-names.ts';

declare module '../../base/problem.ts' {
  interface ProblemCodes {
    'hint-stale': { file: string; hint: string; chosen: string };
    'hint-unusable': { file: string; hint: string };
    'newer-metadata': { chosen: string; newer: string };
    'rival-metadata': { chosen: string; rival: string };
    'metadata-unread': { chosen: string; unread: number };
  }
}

export interface Choice {
  name: string;
  pointer: Pointer;
  notices: Problem[];
}

const HINT = 'version-hint.text';
// A server that answers to every name must not keep the search going.
const MOST_PROBES = 1000;

/** A folder of metadata files, as it was when it was listed: which of them is current, and why. */
export class MetadataFolder {
  readonly location: string;
  /** Highest version first; empty where the folder cannot be listed. */
  readonly names: MetadataName[];
  readonly #entries: StorageEntry[] | undefined;
  readonly #present: Set<string>;
  readonly #storage: Storage;
  readonly #signal: AbortSignal;
  readonly #read = new Map<string, Promise<JsonObject>>();

  constructor(storage: Storage, location: string, entries: StorageEntry[] | undefined, signal: AbortSignal) {
    this.location = location;
    this.names = metadataNames(entries?.filter(({ kind }) => kind === 'file').map(({ name }) => name) ?? []);
    this.#entries = entries;
    this.#present = new Set(entries?.map(({ name }) => name));
    this.#storage = storage;
    this.#signal = signal;
  }

  get isListed(): boolean {
    return this.#entries !== undefined;
  }

  /** A metadata file that lies in the table's root has the manifests in a folder beside it. */
  get isTableRoot(): boolean {
    return this.#entries?.some(({ name, kind }) => name === 'metadata' && kind === 'folder') ?? false;
  }

  has(name: string): boolean {
    return this.#present.has(name);
  }

  json(name: string): Promise<JsonObject> {
    const file = join(this.location, name);
    const json =
      this.#read.get(name) ??
      this.#storage
        .read(file, undefined, this.#signal, METADATA_READ)
        .then((bytes) => readMetadataJson(file, bytes) as JsonObject);
    this.#read.set(name, json);
    return json;
  }

  /** Undefined if the folder shows no metadata file. */
  async current(): Promise<Choice | undefined> {
    const file = join(this.location, HINT);
    const hint = await this.#hint();
    const hinted = hint === undefined ? undefined : await this.#hinted(hint);
    if (hint !== undefined && hinted) {
      const name = await this.#lastInSequence(hinted);
      const notices = await this.newerThan(name);
      if (name === hinted) return { name, pointer: { kind: 'version-hint', source: file }, notices };
      notices.unshift({ code: 'hint-stale', file, hint, chosen: name });
      return { name, pointer: { kind: 'newest', source: this.location }, notices };
    }
    const name = await (this.#entries ? this.#newest() : this.#firstByProbing());
    if (name === undefined) return undefined;
    const notices: Problem[] = hint === undefined ? [] : [{ code: 'hint-unusable', file, hint: hint.slice(0, 80) }];
    const { style, version } = parseName(name);
    const rival = this.names.find((other) => other.name !== name && other.style === style && other.version === version);
    if (rival && style !== 'other') notices.push({ code: 'rival-metadata', chosen: name, rival: rival.name });
    const { unread } = contenders(this.names, this.#entries ?? []);
    if (unread > 0) notices.push({ code: 'metadata-unread', chosen: name, unread });
    return { name, pointer: { kind: 'newest', source: this.location }, notices };
  }

  /** A warning, if a later state than `chosen` lies here. */
  async newerThan(chosen: string): Promise<Problem[]> {
    const { style, version } = parseName(chosen);
    let newer = this.names.find((other) => other.style === style && other.version > version)?.name;
    for (const { name } of newer ? [] : this.#contenders()) {
      if (name !== chosen && (await ifThere(this.#isLater(name, newer ?? chosen)))) newer = name;
    }
    return newer ? [{ code: 'newer-metadata', chosen, newer }] : [];
  }

  async #hint(): Promise<string | undefined> {
    if (this.#entries && !this.has(HINT)) return undefined;
    const bytes = await ifThere(this.#storage.read(join(this.location, HINT), undefined, this.#signal));
    const text = bytes && decodeText(bytes).trim();
    // A single-page site answers every address with its page.
    return text?.startsWith('<') ? undefined : text;
  }

  async #hinted(hint: string): Promise<string | undefined> {
    const text = hint.split(/[\\/]/).at(-1)!;
    if (!/^\d+$/.test(text))
      return this.#find(isMetadataName(text) ? [text] : [...spellings(text), ...spellings(`v${text}`)]);
    const numbered = this.names.filter(({ version }) => version === Number(text));
    return (await this.#find(spellings(`v${Number(text)}`))) ?? (numbered.length === 1 ? numbered[0]?.name : undefined);
  }

  /** In a file-system table the hint is only where to start: each next number that exists is a commit. */
  async #lastInSequence(start: string): Promise<string> {
    let name = start;
    for (let probes = 0; parseName(name).style === 'path' && (this.#entries || probes < MOST_PROBES); probes++) {
      const next = await this.#find(
        spellings(`v${Math.floor(parseName(name).version) + 1}`).slice(0, this.#entries ? 3 : 2),
      );
      if (!next || next === name) break;
      name = next;
    }
    return name;
  }

  async #firstByProbing(): Promise<string | undefined> {
    const first = await this.#find(spellings('v1').slice(0, 2));
    return first && this.#lastInSequence(first);
  }

  async #find(names: string[]): Promise<string | undefined> {
    if (this.#entries) return names.find((name) => this.has(name));
    for (const name of names) {
      const head = await ifThere(
        this.#storage.read(join(this.location, name), { offset: 0, length: 64 }, this.#signal),
      );
      if (head && !new TextDecoder().decode(head).trim().startsWith('<')) return name;
    }
    return undefined;
  }

  /** Starts reading them all, since they are compared one by one. */
  #contenders(): MetadataName[] {
    const { files } = contenders(this.names, this.#entries ?? []);
    for (const { name } of files) this.json(name).catch(() => undefined);
    return files;
  }

  async #newest(): Promise<string | undefined> {
    let newest: string | undefined;
    for (const { name, style } of this.#contenders()) {
      // A stray file is passed over. A damaged file with the highest number is not: an older state would be wrong.
      if (style === 'other' && !(await ifThere(this.json(name)))?.['format-version']) continue;
      if (!newest || (await ifThere(this.#isLater(name, newest)))) newest = name;
    }
    return newest ?? this.names.find(({ name }) => isMetadataName(name))?.name;
  }

  async #isLater(name: string, than: string): Promise<boolean> {
    const [a, b] = await Promise.all([this.json(name), this.json(than)]);
    if (!a['format-version'] || follows(b, name)) return false;
    if (follows(a, than)) return true;
    const [first, second] = [parseName(name), parseName(than)];
    const sameSeries = a['table-uuid'] === b['table-uuid'] && first.style === second.style;
    const lead = (key: string) => Number(a[key] ?? 0) - Number(b[key] ?? 0);
    return (
      ((sameSeries && first.version - second.version) || lead('last-updated-ms') || lead('last-sequence-number')) > 0
    );
  }
}

function follows(json: JsonObject, name: string): boolean {
  const log = json['metadata-log'];
  const files = Array.isArray(log) ? log.map((entry) => isJsonObject(entry) && entry['metadata-file']) : [];
  return files.some((file) => typeof file === 'string' && file.endsWith(`/${name}`));
}
