// Turns a chosen photo into a small JPEG before it is sent, which also converts a HEIC where the browser can read one.
// Whenever a step is missing or fails, the form sends the file as it is, and the server does the work.
(function () {
  "use strict";
  var MAX_PIXELS = 2500000;
  var QUALITY = 0.8;

  // A browser draws the top of a truncated JPEG without complaint. The server must see such a file, to refuse it.
  function isTruncatedJpeg(bytes) {
    if (bytes[0] !== 0xff || bytes[1] !== 0xd8) return false;
    for (var at = bytes.length - 2; at > 0; at--) {
      if (bytes[at] !== 0xff) continue;
      if (bytes[at + 1] === 0xd9) return false; // The end of the image.
      if (bytes[at + 1] === 0xda) return true; // The start of a scan.
    }
    return true;
  }

  function draw(image, maxPixels, done) {
    var scale = Math.min(1, Math.sqrt(maxPixels / (image.naturalWidth * image.naturalHeight)));
    var canvas = document.createElement("canvas");
    canvas.width = Math.max(1, Math.floor(image.naturalWidth * scale));
    canvas.height = Math.max(1, Math.floor(image.naturalHeight * scale));
    var context = canvas.getContext("2d");
    context.imageSmoothingQuality = "high";
    context.drawImage(image, 0, 0, canvas.width, canvas.height);
    // The canvas stays clear if the phone ran out of memory, or if the picture is truncated or transparent.
    if (context.getImageData(canvas.width >> 1, canvas.height - 1, 1, 1).data[3] !== 255) return;
    context.globalCompositeOperation = "destination-over";
    context.fillStyle = "#fff";
    context.fillRect(0, 0, canvas.width, canvas.height);
    canvas.toBlob(done, "image/jpeg", QUALITY);
  }

  function convert(file, maxPixels, done) {
    var reader = new FileReader();
    reader.onload = function () {
      if (isTruncatedJpeg(new Uint8Array(reader.result))) return;
      var image = new Image();
      image.onerror = function () {
        URL.revokeObjectURL(image.src);
      };
      image.onload = function () {
        try {
          draw(image, maxPixels, done);
        } catch (error) {
          // The file is sent as it is.
        }
        URL.revokeObjectURL(image.src);
      };
      image.src = URL.createObjectURL(file);
    };
    reader.readAsArrayBuffer(file);
  }

  function canReplaceFiles() {
    try {
      // A browser that doesn't know this property would draw a phone's photo on its side.
      return CSS.supports("image-orientation", "from-image") && Boolean(new DataTransfer().items);
    } catch (error) {
      return false;
    }
  }

  if (!canReplaceFiles()) return;
  document.addEventListener("change", function (event) {
    var input = event.target;
    var file = input.hasAttribute("data-photo") && input.files[0];
    if (!file || file.type === "application/pdf") return;
    convert(file, Number(input.getAttribute("data-photo")) || MAX_PIXELS, function (jpeg) {
      if (!jpeg || input.files[0] !== file) return;
      var transfer = new DataTransfer();
      transfer.items.add(new File([jpeg], file.name.replace(/\.\w+$/, "") + ".jpg", { type: "image/jpeg" }));
      input.files = transfer.files;
    });
  });
})();
