import { memo, type ReactNode } from "react";
import ReactMarkdown, { type Components } from "react-markdown";
import remarkGfm from "remark-gfm";
import { download } from "./api.js";
import { useAct } from "./toasts.js";

const components: Components = {
  // An image's address can carry the conversation to another site, with no click.
  img: ({ alt }) => <span className="badge">Image not loaded{alt && `: ${alt}`}</span>,
  a: Link,
};

/** A model's text. HTML in it is shown as text. */
export const Markdown = memo(({ text }: { text: string }) => (
  <div className="markdown">
    <ReactMarkdown remarkPlugins={[remarkGfm]} components={components}>
      {text}
    </ReactMarkdown>
  </div>
));

/** Leads to another site, or downloads one of the user's files. It never leads into this page, where it could sign in. */
function Link({ href = "", children }: { href?: string; children?: ReactNode }): ReactNode {
  const act = useAct();
  if (/^\/[^/]/.test(href)) {
    return (
      <button className="link" onClick={() => act(async () => download(decodeURIComponent(href)))}>
        {children}
      </button>
    );
  }
  if (!/^https?:\/\//i.test(href) || !URL.canParse(href) || new URL(href).origin === location.origin) return children;
  return (
    <a href={href} title={href} target="_blank" rel="noreferrer">
      {children}
    </a>
  );
}
