import { useLayoutEffect, useRef, useState } from "react";
import { api } from "../api/client";
import type { Artifact } from "../api/types";
import { Notice } from "../ui";
import { useStrings } from "./strings";

const MOST_REPORTS = 5;

interface FrameProps {
  artifact: Artifact;
  version: number;
  /** Whether to pass the renderer's errors to the server, where agents read them. */
  reports?: boolean;
}

/** A renderer in its sandbox. Give it `version` as its key: each mount accepts one bridge. */
export function Frame({ artifact: { id, frameUrl, title }, version, reports }: FrameProps) {
  const t = useStrings();
  const frame = useRef<HTMLIFrameElement>(null);
  const [errors, setErrors] = useState<string[]>([]);

  useLayoutEffect(() => {
    let port: MessagePort | undefined;
    const seen = new Set<string>();
    const onReport = ({ data }: MessageEvent) => {
      const error = data?.type === "error" && parseReport(data);
      if (!error || seen.size >= MOST_REPORTS || seen.has(error.message)) return;
      seen.add(error.message);
      setErrors([...seen]);
      if (!reports) return;
      // The viewer has the report on screen already, and can do nothing about losing this copy.
      api
        .post("/api/artifacts/{artifact_id}/renderer-errors", {
          path: { artifact_id: id },
          body: { version, errors: [error] },
        })
        .catch(() => {});
    };
    // Every sandbox has the origin "null", so only the sending window tells them apart.
    const accept = ({ source, data, ports }: MessageEvent) => {
      if (port || source !== frame.current?.contentWindow || data?.source !== "greenroom-frame")
        return;
      port = ports[0];
      if (port) port.onmessage = onReport;
    };
    addEventListener("message", accept);
    return () => {
      removeEventListener("message", accept);
      port?.close();
    };
  }, [id, version, reports]);

  return (
    <>
      <iframe
        ref={frame}
        className="stage-frame"
        title={title}
        sandbox="allow-scripts allow-forms"
        allow="fullscreen"
        src={`${frameUrl}?version=${version}`}
      />
      {errors.length > 0 && (
        <div className="stage-bar">
          <Notice tone="warning" detail={errors.join("\n")}>
            {t.rendererFailed}
          </Notice>
        </div>
      )}
    </>
  );
}

/** The renderer can send anything at all. */
function parseReport({ code, message, line, col }: Record<string, unknown>) {
  if (typeof code !== "string" || typeof message !== "string") return undefined;
  const place = (value: unknown) => (Number.isSafeInteger(value) ? Number(value) : null);
  return {
    code: code.slice(0, 50),
    message: message.slice(0, 500),
    line: place(line),
    col: place(col),
  };
}
