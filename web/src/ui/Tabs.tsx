import type { KeyboardEvent, ReactNode } from "react";
import { movedIndex } from "../lib/keys";

interface TabsProps<Id extends string> {
  label: string;
  tabs: { id: Id; label: string; icon?: ReactNode; count?: string }[];
  value: Id;
  onChange(id: NoInfer<Id>): void;
}

export function Tabs<Id extends string>({ label, tabs, value, onChange }: TabsProps<Id>) {
  const move = (event: KeyboardEvent<HTMLElement>) => {
    const current = tabs.findIndex((tab) => tab.id === value);
    const index = movedIndex(event.key, current, tabs.length, "x") ?? -1;
    const next = tabs[index];
    if (!next) return;
    event.stopPropagation();
    onChange(next.id);
    event.currentTarget.querySelectorAll("button")[index]?.focus();
  };
  return (
    <div role="tablist" aria-label={label} className="tabs" onKeyDown={move}>
      {tabs.map((tab) => (
        <button
          key={tab.id}
          type="button"
          role="tab"
          aria-selected={tab.id === value}
          tabIndex={tab.id === value ? 0 : -1}
          onClick={() => onChange(tab.id)}
        >
          {tab.icon}
          <span className="truncate">{tab.label}</span>
          {tab.count && <span className="tab-count">{tab.count}</span>}
        </button>
      ))}
    </div>
  );
}
