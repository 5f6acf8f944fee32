import {
  type RefObject,
  useEffect,
  useEffectEvent,
  useLayoutEffect,
  useRef,
  useState,
} from "react";
import type { Diagnostic } from "../api/types";
import type { Query } from "../data/model";
import { Bridge, SANDBOX } from "./bridge";
import "./frames.css";

/** How long a page that has loaded may wait for its rows before it is shown without them. */
const PATIENCE_MS = 400;

interface SandboxProps {
  src: string;
  title: string;
  /** The version that `src` shows. */
  version?: number;
  query?: Query;
  /** A change calls the renderer's `onData` listeners. */
  changes?: number | string;
  /** Never reloads, and holds the next document back while an answer is being filled in. */
  patient?: boolean;
  /** Is given all that the newest page has reported so far. */
  onErrors?(errors: Diagnostic[]): void;
  /** A frame has been given this version, or has begun to load it. */
  onVersion?(version: number): void;
}

/** One frame: the address that it loaded, and the one whose document it holds now. */
interface Load {
  key: number;
  src: string;
  holds: string;
  version?: number;
}

/**
 * A renderer in its sandbox, filling its parent. Give it no `key` that changes with `src`. A
 * renderer that can redraw itself is given the next document. Otherwise the next page loads behind
 * the present one, and takes its place and scroll position once drawn.
 */
export function Sandbox({ src, version, patient, onErrors, onVersion, ...shared }: SandboxProps) {
  const [shown, setShown] = useState<Load>({ key: 0, src, holds: src, version });
  const [next, setNext] = useState<Load>();
  const [answering, setAnswering] = useState(false);
  const front = useRef<Bridge>(undefined);
  const keys = useRef(0);

  useEffect(() => {
    if (shown.holds === src || answering) return;
    const stop = new AbortController();
    const advance = (redrawn: boolean) => {
      if (stop.signal.aborted) return;
      if (redrawn) setShown({ ...shown, holds: src, version });
      else if (!patient) setNext({ key: ++keys.current, src, holds: src, version });
    };
    front.current?.redraw(src, stop.signal).then(advance, () => advance(false));
    return () => {
      stop.abort();
      setNext(undefined);
    };
  }, [src, version, shown, patient, answering]);

  const reached = (next ?? shown).version;
  useEffect(() => void (reached && onVersion?.(reached)), [reached, onVersion]);

  return (
    <div className="sandbox">
      {(next && next !== shown ? [shown, next] : [shown]).map((load) => (
        <Page
          key={load.key}
          {...shared}
          src={load.src}
          version={load.version}
          front={front}
          behind={load !== shown}
          onErrors={load.holds === src ? onErrors : undefined}
          onAnswering={patient ? setAnswering : undefined}
          onDrawn={() => load !== shown && setShown(load)}
        />
      ))}
    </div>
  );
}

interface PageProps extends SandboxProps {
  /** The bridge of the page that is in view. */
  front: RefObject<Bridge | undefined>;
  behind: boolean;
  onDrawn(): void;
  onAnswering?(answering: boolean): void;
}

function Page({ src, title, changes, front, behind, ...options }: PageProps) {
  const frame = useRef<HTMLIFrameElement>(null);
  const bridge = useRef<Bridge>(undefined);
  const [loaded, setLoaded] = useState(false);
  const current = useEffectEvent(() => options);

  useLayoutEffect(() => {
    const opened = new Bridge(frame.current as HTMLIFrameElement, () => current());
    bridge.current = opened;
    return () => opened.close();
  }, []);

  useLayoutEffect(() => {
    if (behind) return;
    const scroll = front.current?.scroll;
    if (scroll?.top || scroll?.left) bridge.current?.send({ type: "scroll", ...scroll });
    front.current = bridge.current;
  }, [behind, front]);

  useEffect(() => {
    if (!loaded || !behind) return;
    const timer = setTimeout(() => current().onDrawn(), PATIENCE_MS);
    return () => clearTimeout(timer);
  }, [loaded, behind]);

  useEffect(() => {
    if (changes !== undefined) bridge.current?.send({ type: "changed" });
  }, [changes]);

  return (
    <iframe
      ref={frame}
      className={behind ? "sandbox-next" : "stage-frame"}
      inert={behind}
      title={title}
      sandbox={SANDBOX}
      allow="fullscreen"
      src={src}
      onLoad={() => setLoaded(true)}
    />
  );
}
