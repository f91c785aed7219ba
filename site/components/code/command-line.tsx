/** Shell commands that install Puzzlepad and run the same stress test locally. */
import { useState } from "preact/hooks";
import { copyToClipboard } from "../../platform/clipboard";
import { config } from "../../platform/config";
import { resolveSiteUrl } from "../../platform/dom";
import { t } from "../../platform/i18n";

interface Props {
  description: string;
  /** The `puzzlepad` command, which is shown after the install command. */
  command: string;
}

export function CommandLineSection(props: Props) {
  return (
    <details class="extra">
      <summary>{t("code.command_line")}</summary>
      <CopyableCommands id="hunt-command" {...props} />
    </details>
  );
}

export function CopyableCommands({ id, description, command }: Props & { id: string }) {
  const [copyStatus, setCopyStatus] = useState("");
  const { wheel } = config.runner as { wheel: string };
  const commands = `pip install ${escapeUrlForShell(resolveSiteUrl(wheel))}\n${command}`;
  const copyCommands = async () =>
    setCopyStatus(t((await copyToClipboard(commands)) ? "page.copied" : "page.not_copied"));
  return (
    <div class="commands">
      <div class="row">
        <p>{description}</p>
        <span role="status">{copyStatus}</span>
        <button type="button" onClick={copyCommands}>
          {t("page.copy")}
        </button>
      </div>
      <pre id={id}>{commands}</pre>
    </div>
  );
}

/** Percent-encodes the shell metacharacters in `url`, so that it needs no quoting. */
export function escapeUrlForShell(url: string): string {
  return url.replace(
    /[^\w%+,./:=@[\]~-]/g,
    (character) => `%${character.charCodeAt(0).toString(16).toUpperCase()}`,
  );
}
