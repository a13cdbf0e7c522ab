from django.utils.translation import gettext_lazy as _

WORDINGS = {
    "file_too_large": _("The file is larger than %(limit)s MB. Remove pictures and other sheets, or save it as CSV."),
    "file_too_large.unpacked": _(
        "Unpacked, the workbook is larger than %(limit)s MB. Copy the table into a new workbook, or save it as CSV."
    ),
    "file_too_large.cell": _("A cell holds more than %(limit)s characters. Shorten it, or delete it."),
    "empty_file": _("The file is empty. Check that it was saved, and choose it again."),
    "damaged_file": _("The file is damaged or incomplete. Open it in a spreadsheet program and save it again."),
    "damaged_file.quote": _('A quotation mark (") opens a cell that never ends. Remove it, or add the closing one.'),
    "encrypted_file": _("The file is protected by a password. Save a copy without one."),
    "wrong_kind_of_file": _("This is a file of the kind %(kind)s. Save the table as XLSX, XLS, ODS or CSV."),
    "wrong_kind_of_file.unknown": _(
        "This is neither a workbook nor text in a known encoding. Save the table as XLSX, or as CSV in UTF-8."
    ),
    "wrong_encoding": _("The text is not valid %(encoding)s. Choose another encoding, or save the file as UTF-8."),
    "wrong_encoding.unknown": _("There is no encoding called “%(encoding)s”. Choose one of %(known)s."),
    "hidden_rows": _("Rows %(rows)s are hidden, and were not read. Unhide any that belong in the table."),
    "markup_in_name": _("“%(text)s” holds formatting marks. Write the name alone, or remove a struck-out row."),
    "too_many_rows": _("A file can have at most %(most)s lines. Split it."),
    "stray_cells": _(
        "A sheet reaches as far as cell %(corner)s and is mostly empty. "
        "Delete the stray cells, or copy the table into a new workbook."
    ),
    "stray_cells.sheets": _("The workbook has many large, mostly empty sheets. Copy the table into a new workbook."),
    "unreadable_date": _("“%(text)s” is not a date. Write it like 2024-05-02."),
    "unreadable_date.incomplete": _("The date “%(text)s” lacks its year, month or day. Write it like 2024-05-02."),
    "unreadable_date.year": _("The date “%(text)s” needs a year of four digits. Write it like 2024-05-02."),
    "unreadable_date.ambiguous": _("“%(text)s” could be %(one)s or %(other)s. Write the one that you mean that way."),
    "unreadable_number": _("“%(text)s” is not a number. Write it in digits alone."),
    "unreadable_number.fraction": _("“%(text)s” is not a whole number. Write it without a fraction."),
    "unreadable_number.ambiguous": _(
        "“%(text)s” could be thousands or a fraction. Write it without a thousands separator, like 2500 or 2.5."
    ),
    "unreadable_number.huge": _("The number “%(text)s” is too large. Check it for extra digits."),
}
