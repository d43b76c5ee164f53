export const blockLeftOut = (type: string): string => `[A block of type ${type} is left out: another model read it.]`;
