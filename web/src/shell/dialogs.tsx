import { type ComponentType, type ReactNode, useCallback, useState } from "react";
import { toast } from "../ui";

export interface Closable {
  onClose(): void;
}

/**
 * For dialogs whose code is fetched when they are opened: render `dialog`, and call
 * `open(import("./SomeDialog"), props)`.
 */
export function useDialog() {
  const [dialog, setDialog] = useState<ReactNode>(null);
  const open = useCallback(
    <Props extends Closable>(
      module: Promise<{ default: ComponentType<Props> }>,
      props: Omit<Props, "onClose">,
    ) => {
      const all = { ...props, onClose: () => setDialog(null) } as Props;
      module.then(
        ({ default: Dialog }) => setDialog(<Dialog {...all} />),
        () => toast.error({ code: "offline" }),
      );
    },
    [],
  );
  return [dialog, open] as const;
}
