import { ApiError } from "../api/client";
import type { Source } from "./pages";

/** Not `fetch`, which cannot tell how much has been sent. */
export function upload(
  roomId: string,
  file: File,
  onSent: (share: number) => void,
  signal: AbortSignal,
): Promise<Source> {
  const request = new XMLHttpRequest();
  const query = new URLSearchParams({ name: file.name });
  request.open("POST", `/api/rooms/${encodeURIComponent(roomId)}/sources?${query}`);
  request.responseType = "json";
  request.upload.onprogress = ({ loaded, total }) => onSent(loaded / (total || 1));
  request.upload.onload = () => onSent(1);
  signal.addEventListener("abort", () => request.abort());
  return new Promise((resolve, reject) => {
    request.onloadend = () => {
      const { status, statusText, response } = request;
      const code = status ? "http" : "offline";
      const problem = response?.error ?? { code, message: `${status} ${statusText}`, hint: null };
      if (status === 201) resolve(response);
      else reject(new ApiError(status, problem));
    };
    request.send(file);
  });
}
