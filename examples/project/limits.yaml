name: Quillstream
max_retries: 8
timeout_seconds: 45
max_message_size_kb: 256
