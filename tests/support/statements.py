"""A small problem with a statement and no generator, for the stress page's tests."""

STYLE = 'style="color: rgb(34, 34, 34); font-family: sans-serif"'
# As a browser copies it. The sentence about the puzzle is one that no reader understands.
STATEMENT_HTML = f"""<meta charset="utf-8"><h1 {STYLE}>Tallest Tower</h1>
<p {STYLE}>Time limit: 2 seconds. Memory limit: 256 MB.</p>
<p {STYLE}>Print the largest height. <img src="missing.png" onerror="document.title = 'run'"></p>
<h2 {STYLE}>Input</h2>
<p {STYLE}>The first line contains an integer n (1 ≤ n ≤ 10<sup>5</sup>).</p>
<p {STYLE}>The second line contains n integers a<sub>1</sub>, ..., a<sub>n</sub>
(−10<sup>9</sup> ≤ a<sub>i</sub> ≤ 10<sup>9</sup>).</p>
<p {STYLE}>It is guaranteed that the architect likes the skyline.</p>
<h2 {STYLE}>Output</h2><p {STYLE}>Print one integer.</p>
<h2 {STYLE}>Sample Input 1</h2><pre {STYLE}>3
4 9 2
</pre><h2 {STYLE}>Sample Output 1</h2><pre {STYLE}>9
</pre>"""
# Wrong if every height is negative.
SOLUTION = "n = int(input())\nprint(max(0, *map(int, input().split())))\n"
REFERENCE = "n = int(input())\nprint(max(map(int, input().split())))\n"

# Dispatches a paste with the given clipboard contents, by MIME type.
PASTE_CLIPBOARD = """(element, contents) => {
  const clipboardData = new DataTransfer();
  for (const [type, text] of Object.entries(contents)) clipboardData.setData(type, text);
  const options = { clipboardData, bubbles: true, cancelable: true };
  element.dispatchEvent(new ClipboardEvent("paste", options));
}"""
