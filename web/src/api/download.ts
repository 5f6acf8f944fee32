import { request } from "./client";

/** Saves a response as a file. Unlike a plain link, a refusal throws and the page stays. */
export async function download(url: string, filename: string): Promise<Headers> {
  const response = await request(url);
  const href = URL.createObjectURL(await response.blob());
  Object.assign(document.createElement("a"), { href, download: filename }).click();
  // Safari reads the address some time after the click.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  return response.headers;
}

/** Has the browser save it as it comes, whatever its size, under the name that the server gives. */
export function stream(href: string) {
  Object.assign(document.createElement("a"), { href, download: "" }).click();
}
