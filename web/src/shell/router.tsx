import type { ComponentProps, MouseEvent } from "react";
import { Store, useStore } from "../lib/store";

const address = new Store(new URL(location.href));
addEventListener("popstate", () => address.set(new URL(location.href)));

/** A new object on every navigation, even to the same place. */
export const useAddress = () => useStore(address);

export function navigate(to: string, how: "push" | "replace" = "push") {
  history[`${how}State`](null, "", to);
  address.set(new URL(location.href));
}

export function Link({ href, ...rest }: ComponentProps<"a"> & { href: string }) {
  const follow = (event: MouseEvent) => {
    if (event.metaKey || event.ctrlKey || event.shiftKey) return;
    event.preventDefault();
    navigate(href);
  };
  return <a href={href} onClick={follow} {...rest} />;
}
