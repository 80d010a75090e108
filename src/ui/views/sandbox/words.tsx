import { useQuery } from '@tanstack/react-query';
import { createContext, type ReactNode, use, useState } from 'react';
import { loadSandboxMessages, type SandboxMessages } from '../../../messages/sandbox.ts';
import { Busy } from '../../asking/busy.tsx';
import { useMessages } from '../../widgets/use-messages.ts';

const WordsContext = createContext<SandboxMessages | undefined>(undefined);

export const useWords = (): SandboxMessages => use(WordsContext)!;

/** Waits for the sandbox's words. On a switch of language, the old ones stay until the new have loaded. */
export function WithWords({ children, fallback = <Busy /> }: { children: ReactNode; fallback?: ReactNode }) {
  const { language } = useMessages();
  const { data } = useQuery({
    queryKey: ['sandbox words', language],
    queryFn: () => loadSandboxMessages(language),
    throwOnError: true,
  });
  const [words, setWords] = useState(data);
  if (data && data !== words) setWords(data);
  return words ? <WordsContext value={words}>{children}</WordsContext> : fallback;
}

/** Text in which `this` is code. Only for our own sentences, since a table's names may hold backticks. */
export function Marked({ text }: { text: string }) {
  return text.split('`').map((part, i) => (i % 2 === 1 ? <code key={i}>{part}</code> : part));
}
