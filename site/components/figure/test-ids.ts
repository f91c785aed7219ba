/** Each `data-testid` must be unique in a page, so the write-up's figure disables its test ids. */
import { createContext } from "preact";
import { useContext } from "preact/hooks";

export const TestIdsEnabled = createContext(true);

export function useTestId(name: string): string | undefined {
  return useContext(TestIdsEnabled) ? name : undefined;
}
