"""The Share switch: by which names the server may be reached."""

import ipaddress
from urllib.parse import urlsplit

import ifaddr
from pydantic import field_validator

from greenroom.core.wire import Text, Wire
from greenroom.store.settings import Setting


class Sharing(Wire):
    network: bool = False
    """Listen on the local network too."""
    address: Text | None = None
    """Which of this machine's addresses to listen on; by default the likeliest."""
    public_url: Text | None = None
    """Where a tunnel or a reverse proxy offers this server."""

    @field_validator("address")
    @classmethod
    def _one_address(cls, address: str | None) -> str | None:
        if address and ipaddress.IPv4Address(address).is_unspecified:
            raise ValueError("name one of this machine's addresses")
        return address or None

    @field_validator("public_url")
    @classmethod
    def _an_origin(cls, url: str | None) -> str | None:
        """Written as a browser writes it in `Origin`."""
        if not (url := (url or "").strip()):
            return None
        parts = urlsplit(url)
        default_port = {"http": 80, "https": 443}.get(parts.scheme)
        if not (default_port and parts.hostname) or parts.path.strip("/") or parts.username:
            raise ValueError("write it like https://room.example.org, with no path")
        host = parts.netloc.lower().removesuffix(f":{default_port}").encode("idna").decode()
        return f"{parts.scheme}://{host}"


SHARING = Setting("sharing", Sharing)


def local_addresses() -> list[str]:
    """This machine's IPv4 addresses on its networks, a home or school network's first."""
    adapters = ifaddr.get_adapters()
    found = {ip.ip for adapter in adapters for ip in adapter.ips if isinstance(ip.ip, str)}
    addresses = sorted(map(ipaddress.IPv4Address, found))
    usable = [str(each) for each in addresses if not (each.is_loopback or each.is_link_local)]
    # 172.16/12 is mostly Docker's and WSL's, which a phone cannot reach.
    return sorted(usable, key=lambda each: (not each.startswith("192.168."), each[:4] == "172."))


def qr_code(url: str) -> str:
    """A picture of it, as a `data:` URL."""
    import segno

    return segno.make_qr(url, error="m").svg_data_uri(scale=6, border=3, light="white")
