export const EMPTY_MESSAGE = "(This message is empty.)";

export const EMPTY_RESULT = "(The tool gave no output.)";

/** In the user's role, where a provider wants a user's turn and the thread has none. */
export const GO_ON = "Go on.";

/** In the model's role, where a provider wants a model's turn and the thread has none. */
export const NOTED = "Noted.";

export const SEE_ATTACHMENT = "See the attachment.";

export const systemNote = (text: string): string => `A note from the system:\n${text}`;

export const calledTool = (name: string, args: object): string => `[Called ${name} with ${JSON.stringify(args)}]`;

export const toolGave = (name = "a tool"): string => `The result of ${name}, not from the user:`;

export const resource = (uri: string, text: string): string => `[The resource ${uri}]\n${text}`;

export const resourceLeftOut = (uri: string, mimeType: string): string =>
  `[The resource ${uri} (${mimeType}) is not shown.]`;

export const resourceLink = (uri: string): string => `[A link to the resource ${uri}]`;

export const MEDIA_OBSTACLES = {
  unsupported: "This model cannot view it.",
  tooLarge: "It is too large for this model.",
  refused: "The model's provider refused it. It may be damaged or too large.",
  crowdedOut: "Newer attachments took its place. Get it again if you need it.",
};

export const mediaLeftOut = (what: string, obstacle: string): string => `[Left out: ${what}. ${obstacle}]`;
