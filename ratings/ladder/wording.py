from federation.rulebook.names import BANDS, STARTS, band_name

__all__ = ["BANDS", "STARTS", "band_name"]
