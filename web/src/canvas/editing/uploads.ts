import { HEIGHT, WIDTH } from "../model";
import type { Fields } from "./changes";

export type FileKind = "image" | "video" | "audio";
export type Upload = (file: Blob) => Promise<string>;

export const ACCEPTED: Record<FileKind, string> = {
  image: "image/png,image/jpeg,image/gif,image/webp",
  video: "video/mp4,video/webm,video/quicktime",
  audio: ".mp3,.m4a,.wav,.ogg",
};

/** Of the slide's width or height, for a new picture or video. */
const SHARE = 0.6;
const POSTER_WIDTH = 1280;

export class Unplayable extends Error {}

export const kindOf = ({ type }: Blob): FileKind =>
  type.startsWith("video/") ? "video" : type.startsWith("audio/") ? "audio" : "image";

/** Uploads a file. Gives the fields that show it, and the others that a new element takes. */
export async function uploaded(file: Blob, upload: Upload): Promise<[Fields, Fields]> {
  switch (kindOf(file)) {
    case "image": {
      const src = await upload(file);
      const picture = await createImageBitmap(file);
      const place = centred(picture);
      picture.close();
      return [{ src }, { fit: "cover", ...place }];
    }
    case "video": {
      const frame = await firstFrame(file);
      const src = await upload(file);
      const still = await new Promise((resolve) => frame.toBlob(resolve, "image/jpeg", 0.85));
      return [{ src, poster: await upload(still as Blob) }, centred(frame)];
    }
    case "audio":
      return [{ src: await upload(file) }, {}];
  }
}

function centred(natural: { width: number; height: number }) {
  const scale = SHARE * Math.min(WIDTH / natural.width, HEIGHT / natural.height);
  const [width, height] = [Math.ceil(natural.width * scale), Math.ceil(natural.height * scale)];
  return { x: (WIDTH - width) / 2, y: (HEIGHT - height) / 2, width, height };
}

/** It also proves that the video can be played, before a long upload. */
async function firstFrame(file: Blob) {
  const video = document.createElement("video");
  const src = URL.createObjectURL(file);
  await new Promise((settle) => {
    Object.assign(video, { muted: true, preload: "auto", onseeked: settle, onerror: settle, src });
    // A frame can be drawn for certain only after a seek.
    video.onloadedmetadata = () => Object.assign(video, { currentTime: 0.001 });
  });
  URL.revokeObjectURL(src);
  if (video.error || !video.videoWidth) throw new Unplayable();
  const frame = document.createElement("canvas");
  frame.width = Math.min(video.videoWidth, POSTER_WIDTH);
  frame.height = Math.ceil((frame.width * video.videoHeight) / video.videoWidth);
  frame.getContext("2d")?.drawImage(video, 0, 0, frame.width, frame.height);
  return frame;
}
