import { useEffect } from "react";
import { api } from "../../api/client";
import { useLoad } from "../../lib/async";
import { language } from "../../lib/i18n";
import { ErrorNotice } from "../../ui";
import { AgentAvatar } from "../AgentAvatar";
import type { Choice } from "./choice";
import { useStrings } from "./strings";

export function DefaultCast({ choice: { start } }: { choice: Choice }) {
  useEffect(() => {
    const query = { language: language.get() };
    start("default", (signal) => api.get("/api/universes/default", { query, signal }));
  }, [start]);
  return null;
}

/** Those in the page's language first. */
async function loadExamples() {
  const foreign = ({ name }: { name: string }) =>
    Number(/\p{Script=Han}/u.test(name) !== (language.get() === "zh"));
  return (await api.get("/api/universes/examples")).sort((a, b) => foreign(a) - foreign(b));
}

export function Examples({ choice: { attempt, settle } }: { choice: Choice }) {
  const t = useStrings();
  const { data: examples, error, reload } = useLoad(loadExamples);
  const first = attempt.cast ? undefined : examples?.[0];
  useEffect(() => {
    if (first) settle("example", { label: first.id, cast: first });
  }, [first, settle]);
  return (
    <>
      <ErrorNotice error={error} onRetry={reload} />
      <div role="radiogroup" aria-label={t.example} className="cast-examples">
        {examples?.map((example) => (
          <label key={example.id} className="card">
            <input
              type="radio"
              name="example"
              checked={attempt.label === example.id}
              onChange={() => settle("example", { label: example.id, cast: example })}
            />
            <strong className="truncate">{example.name}</strong>
            <span className="cast-faces">
              {example.cast.map((agent) => (
                <AgentAvatar key={agent.id} agent={agent} size={22} />
              ))}
            </span>
          </label>
        ))}
      </div>
    </>
  );
}
