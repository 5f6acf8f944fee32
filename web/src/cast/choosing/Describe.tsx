import { Sparkles } from "lucide-react";
import { useState } from "react";
import { api } from "../../api/client";
import { Button, Field, Select, Textarea } from "../../ui";
import type { Choice } from "./choice";
import { useStrings } from "./strings";

const SIZES = [2, 3, 4, 5, 6, 8, 10, 12];

/** It keeps what was typed while another source is shown. */
export function Describe({ choice }: { choice: Choice }) {
  const t = useStrings();
  const [description, setDescription] = useState("");
  const [size, setSize] = useState("");
  if (choice.source !== "description") return null;
  const body = { description, size: Number(size) || null };
  const generate = () =>
    choice.start("description", (signal) => api.post("/api/universes/generate", { body, signal }));
  return (
    <div className="stack tight">
      <Field label={t.describe}>
        <Textarea
          rows={2}
          value={description}
          placeholder={t.describeExample}
          onChange={(event) => setDescription(event.target.value)}
        />
      </Field>
      <div className="row cast-order">
        <Select aria-label={t.size} value={size} onChange={(event) => setSize(event.target.value)}>
          <option value="">{t.anySize}</option>
          {SIZES.map((each) => (
            <option key={each} value={each}>
              {t.agents(each)}
            </option>
          ))}
        </Select>
        <Button
          variant={choice.ready ? "secondary" : "primary"}
          icon={Sparkles}
          busy={choice.attempt.busy}
          disabled={!description.trim()}
          onClick={generate}
        >
          {choice.ready ? t.again : t.generate}
        </Button>
      </div>
    </div>
  );
}
