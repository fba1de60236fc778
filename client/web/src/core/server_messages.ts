// A sentence of the server's, as the reader is to see it.
export function fromServer(message: string): string {
  return message;
}
