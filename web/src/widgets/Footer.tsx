import { CircleCheck } from "lucide-react";
import type { ReactNode } from "react";

interface FooterProps {
  status: string;
  done?: boolean;
  children?: ReactNode;
}

export function Footer({ status, done = false, children }: FooterProps) {
  return (
    <footer className="widget-footer">
      <p role="status" data-done={done}>
        {done && <CircleCheck />}
        {status}
      </p>
      <div className="row">{children}</div>
    </footer>
  );
}
