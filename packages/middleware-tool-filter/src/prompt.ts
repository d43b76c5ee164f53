export function turnedOff(name: string): string {
  return `${name} is turned off here. Use the tools that you were offered.`;
}
