"""Reaches into the lab's workers, where a page's init script does not run."""

import json


def before_each_worker(code):
    """An init script. The workers' scripts are data: addresses, so the code goes in at their start."""
    block = json.dumps(f"{{{code}}}")
    return f"""window.Worker = class extends Worker {{
        constructor(address, options) {{
            super(address.replace(",", () => `,${{encodeURIComponent({block})}};`), options);
        }}
    }};"""
