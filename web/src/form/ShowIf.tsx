import { GitBranch, X } from "lucide-react";
import { display } from "../data/display";
import { caption } from "../data/fields";
import type { Condition, Query, Question } from "../data/model";
import { language } from "../lib/i18n";
import { type Editable, setting } from "../modelling/editable";
import { ValueInput } from "../modelling/ValueInput";
import { Button, IconButton, Select } from "../ui";
import { conditionOn, type Operator, operatorsFor } from "./conditions";
import { useStrings } from "./strings";

type Strings = ReturnType<typeof useStrings>;

function wordFor(op: Operator, { type }: Question, t: Strings) {
  const timed = { lt: t.before, lte: t.notAfter, gt: t.after, gte: t.notBefore };
  const several = { contains: t.includes, eq: t.includes, ne: t.lacks };
  const own: Partial<Record<Operator, string>> =
    type === "multichoice" ? several : type.startsWith("date") ? timed : {};
  return own[op] ?? t[op];
}

/** As in "if “Coming?” is Yes". */
export function conditionInWords({ field, op, value }: Condition, fields: Question[], t: Strings) {
  const asked = fields.find(({ id }) => id === field);
  if (!asked) return undefined;
  const wanted = op === "answered" ? "" : display(asked, value, language.get());
  return t.shownIf(caption(asked), wordFor(op, asked, t), wanted).trim();
}

interface ShowIfProps {
  question: Editable<Question>;
  earlier: Question[];
  query: Query;
}

export function ShowIf({ question, earlier, query }: ShowIfProps) {
  const t = useStrings();
  const condition = question.value.showIf;
  const asked = earlier.find(({ id }) => id === condition?.field);
  const set = (showIf: Condition | null) => question.edit(setting({ showIf }));
  const turnTo = (about?: Question) => about && set(conditionOn(about));

  if (!earlier.length) return null;
  if (!condition || !asked)
    return (
      <Button
        size="small"
        variant="ghost"
        icon={GitBranch}
        className="lesson-add"
        onClick={() => turnTo(earlier.at(-1))}
      >
        {t.addCondition}
      </Button>
    );
  const heading = question.value.type === "section" ? t.sectionIf : t.questionIf;
  // For several choices, `eq` and `contains` mean the same.
  const several = asked.type === "multichoice";
  const op = several && condition.op === "eq" ? "contains" : condition.op;
  return (
    <div className="modelling-box">
      <div className="row">
        <GitBranch className="muted" />
        <h4 className="grow">{heading}</h4>
        <IconButton size="small" icon={X} label={t.removeCondition} onClick={() => set(null)} />
      </div>
      <div className="modelling-pair modelling-condition">
        <Select
          aria-label={t.dependsOn}
          value={asked.id}
          onChange={({ target }) => turnTo(earlier[target.selectedIndex])}
        >
          {earlier.map((each) => (
            <option key={each.id} value={each.id}>
              {caption(each)}
            </option>
          ))}
        </Select>
        <Select
          aria-label={t.comparison}
          value={op}
          onChange={({ target }) => set({ ...condition, op: target.value as Operator })}
        >
          {operatorsFor(asked.type)
            .filter((each) => !several || each !== "eq")
            .map((each) => (
              <option key={each} value={each}>
                {wordFor(each, asked, t)}
              </option>
            ))}
        </Select>
        {op !== "answered" && (
          <ValueInput
            bare
            key={asked.id}
            label={t.answer}
            field={several ? { ...asked, type: "choice" } : asked}
            query={query}
            value={condition.value}
            onSettle={async (value) => void set({ ...condition, value })}
          />
        )}
      </div>
      {op !== "answered" && condition.value === null && (
        <p className="modelling-problem small">{t.unfinished}</p>
      )}
    </div>
  );
}
