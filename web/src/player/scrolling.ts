/** A ref for the item that should be in view. */
export const reveal = (item: HTMLElement | null) => void item?.scrollIntoView({ block: "nearest" });
