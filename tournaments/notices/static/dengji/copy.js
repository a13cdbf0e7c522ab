// The clipboard's own API needs HTTPS, which an office network lacks, and chat programs' browsers often refuse it.
const button = document.getElementById("copy");
const text = document.getElementById("text-to-copy");
button.hidden = false;
button.addEventListener("click", () => {
  text.select();
  text.setSelectionRange(0, text.value.length);
  document.getElementById("copied").hidden = !document.execCommand("copy");
});
