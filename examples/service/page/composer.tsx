import { ArrowUp, Paperclip, Square } from "lucide-react";
import { type KeyboardEvent, type ReactNode, useRef, useState } from "react";
import { MAX_UPLOAD_MIB } from "../src/routes/types.js";
import { fileUrl, request } from "./api.js";
import { useAct } from "./toasts.js";
import type { Thread } from "./use-thread.js";

export function Composer({ thread: { stream, send, stop } }: { thread: Thread }): ReactNode {
  const act = useAct();
  const [text, setText] = useState("");
  const picker = useRef<HTMLInputElement>(null);
  const canSend = text.trim() !== "" && !stream.isThreadLoading;

  function submit(): void {
    if (!canSend) return;
    send(text.trim());
    setText("");
  }

  function sendOnEnter(event: KeyboardEvent): void {
    if (event.key !== "Enter" || event.shiftKey || event.nativeEvent.isComposing) return;
    event.preventDefault();
    submit();
  }

  function upload(input: HTMLInputElement): void {
    const files = [...(input.files ?? [])];
    // Otherwise the same file could not be chosen again.
    input.value = "";
    if (files.length === 0) return;
    act(async () => {
      // The server would hang up in mid-upload, and the browser might not read why.
      const large = files.find(({ size }) => size > MAX_UPLOAD_MIB * 1024 * 1024);
      if (large) throw new Error(`${large.name} is too large. A file may have ${MAX_UPLOAD_MIB} MiB.`);
      for (const file of files) await request(fileUrl(`/${file.name}`), { method: "PUT", body: file });
      const paths = files.map(({ name }) => `/${name}`).join(", ");
      setText((draft) => draft || `Read ${paths}`);
      return `Uploaded ${paths}.`;
    });
  }

  return (
    <div className="composer">
      <input ref={picker} type="file" multiple hidden onChange={({ target }) => upload(target)} />
      <button
        className="icon-button"
        aria-label="Upload files"
        title="Upload files"
        onClick={() => picker.current?.click()}
      >
        <Paperclip />
      </button>
      <textarea
        aria-label="Message"
        placeholder={stream.isLoading ? "Add something while it works…" : "Write a message…"}
        rows={1}
        autoFocus
        value={text}
        onChange={({ target }) => setText(target.value)}
        onKeyDown={sendOnEnter}
      />
      {stream.isLoading && (
        <button className="button" onClick={() => act(stop)}>
          <Square className="filled" /> Stop
        </button>
      )}
      <button className="icon-button primary" aria-label="Send" disabled={!canSend} onClick={submit}>
        <ArrowUp />
      </button>
    </div>
  );
}
