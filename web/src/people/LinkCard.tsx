import type { ReactNode } from "react";
import { CopyButton, Input } from "../ui";
import { useStrings } from "./strings";
import "./people.css";

interface LinkCardProps {
  link: { url: string; qr: string };
  label: string;
  /** No other device can open it, so the code is of no use yet. */
  dim?: boolean;
  children: ReactNode;
}

/** A link to hand to another device: by camera or by copying. */
export function LinkCard({ link, label, dim, children }: LinkCardProps) {
  const t = useStrings();
  return (
    <div className="card link-card">
      <img src={link.qr} alt={t.qr} data-dim={dim} />
      <div className="stack tight">
        {children}
        <div className="row">
          <Input
            readOnly
            aria-label={label}
            value={link.url}
            onFocus={(event) => event.target.select()}
          />
          <CopyButton text={link.url} label={t.copyLink} />
        </div>
      </div>
    </div>
  );
}
