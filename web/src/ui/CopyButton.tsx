import { Check, Copy } from "lucide-react";
import { type MouseEvent, useState } from "react";
import { IconButton } from "./Button";
import { useCommonStrings } from "./strings";

export function CopyButton({ text, label }: { text: string; label?: string }) {
  const t = useCommonStrings();
  const [copied, setCopied] = useState(false);
  const copy = (event: MouseEvent<HTMLElement>) => {
    setCopied(copyText(text, event.currentTarget));
    setTimeout(() => setCopied(false), 1500);
  };
  return (
    <IconButton
      size="small"
      icon={copied ? Check : Copy}
      label={copied ? t.copied : (label ?? t.copy)}
      onClick={copy}
    />
  );
}

/** `navigator.clipboard` is missing on plain HTTP, which is how a local network reaches the page. */
function copyText(text: string, button: HTMLElement): boolean {
  const field = Object.assign(document.createElement("textarea"), {
    value: text,
    readOnly: true,
    className: "visually-hidden",
  });
  // Otherwise the copy loses its line breaks and indentation.
  field.style.whiteSpace = "pre";
  // Beside the button, because everything outside an open dialog is inert.
  button.after(field);
  field.select();
  const copied = document.execCommand("copy");
  field.remove();
  button.focus();
  return copied;
}
