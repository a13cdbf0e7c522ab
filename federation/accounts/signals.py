from typing import Any

# Foreign keys that give an account a duty without a role. See `services.own_people`.
entrusting_keys: list[Any] = []
